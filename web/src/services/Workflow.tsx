import { useMutation, useQuery } from "@tanstack/react-query";
import { FileJson } from "lucide-react";
import { api, ok } from "../api/client";
import type { WorkflowDraft } from "../api/schema";
import { useT } from "../i18n";
import { Button } from "../ui/Button";
import { Fold } from "../ui/Fold";
import { ErrorText } from "../ui/feedback";
import { Select } from "../ui/fields";
import { pickFiles } from "../ui/files";
import { type Model, withEntry } from "./catalogue";

type Marks = WorkflowDraft["marks"];

/** A model of this provider is a workflow, and is imported instead of named. */
export const isWorkflow = ({ provider }: { provider: string }) => provider === "comfyui";

function read(file: File, marks?: Marks) {
  const form = new FormData();
  form.append("file", file);
  if (marks) form.append("marks", JSON.stringify(marks));
  const answer = api.POST("/api/connections/workflow", { body: { file: "" }, bodySerializer: () => form });
  return ok(answer) as Promise<WorkflowDraft>;
}

export function ImportWorkflow({ onAdd }: { onAdd: (model: Model) => void }) {
  const { services: t } = useT();
  const reading = useMutation({ mutationFn: (file: File) => read(file), onSuccess: ({ model }) => onAdd(model) });
  const pick = () => pickFiles(([file]) => file && reading.mutate(file), { accept: ".json", multiple: false });
  return (
    <>
      <Button onClick={pick}>
        <FileJson /> {t.importWorkflow}
      </Button>
      <ErrorText error={reading.error} />
    </>
  );
}

/** Which inputs of a workflow a request fills. The server works out from them what it can make. */
export function WorkflowMarks({ model, onChange }: { model: Model; onChange: (changes: Partial<Model>) => void }) {
  const t = useT();
  const { workflow, marks } = model.options as { workflow: object; marks: Marks };
  const file = () => new File([JSON.stringify(workflow)], model.name);
  // The rows stay where they were at first, so that none moves from under the pointer as it is marked.
  const first = useQuery({
    queryKey: ["workflow", workflow],
    queryFn: () => read(file(), marks),
    staleTime: Infinity,
    gcTime: 0,
  });
  const marking = useMutation({ mutationFn: (marks: Marks) => read(file(), marks) });
  function remark(marks: Marks) {
    onChange({ options: { ...model.options, marks } });
    marking.mutate(marks, {
      onSuccess: ({ model: { sizes, seconds, frames, min_references, max_references } }) =>
        onChange({ sizes, seconds, frames, min_references, max_references }),
    });
  }
  const nameOf = (mark: Marks[string]) =>
    mark in t.services.marks
      ? t.services.marks[mark as keyof typeof t.services.marks]
      : t.imageSlot(Number(mark.at(-1)));
  const rows = (wasMarked: boolean) =>
    first.data?.inputs
      .filter(({ id }) => id in first.data.marks === wasMarked)
      .map(({ id, label, value, accepts }) => (
        <div key={id} className="grid grid-cols-[minmax(0,1fr)_8.5rem] items-center gap-3">
          <p className="text-xs">
            {label} <span className="block truncate text-muted">{value}</span>
          </p>
          <Select<Marks[string] | "">
            label={label}
            hideLabel
            value={marks[id] ?? ""}
            options={[["", t.services.unmarked], ...accepts.map((mark): [typeof mark, string] => [mark, nameOf(mark)])]}
            onChange={(mark) => remark(withEntry(marks, id, mark || undefined))}
          />
        </div>
      ));
  const others = rows(false);
  return (
    <div className="space-y-2">
      <p className="caption">{t.services.marksHint}</p>
      {rows(true)}
      {Boolean(others?.length) && <Fold label={t.services.otherInputs}>{others}</Fold>}
      <ErrorText error={first.error ?? marking.error} />
    </div>
  );
}
