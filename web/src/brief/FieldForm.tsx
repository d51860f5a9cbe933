import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api, at, ok } from "../api/client";
import { LIMITS } from "../api/rules";
import type { Entry, TaskView } from "../api/schema";
import { useT } from "../i18n";
import { Button } from "../ui/Button";
import { ErrorText } from "../ui/feedback";
import { optionsOf, TextArea, TextField } from "../ui/fields";
import { isComposing, onEnter, submitOnEnter } from "../ui/keys";
import { FieldValue, labelOf } from "./FieldValue";

/** Edits `entry`, or adds a field. */
export function FieldForm({ task, entry, onDone }: { task: TaskView; entry?: Entry; onDone: () => void }) {
  const t = useT();
  const [name, setName] = useState("");
  const [value, setValue] = useState(entry?.value ?? "");
  // A revision that arrives while the user types must conflict. Once a refusal has shown it, it may be replaced.
  const [seen] = useState(entry);
  const label = name.trim();
  const typedKey = label.toLowerCase().slice(0, LIMITS.key);
  const key =
    entry?.key ?? optionsOf(t.brief.keys).find(([, each]) => each.toLowerCase() === typedKey)?.[0] ?? typedKey;
  const isTaken = !entry && task.brief.some((each) => each.key === key || each.label === label);
  const save = useMutation({
    mutationFn: (change: { value: string; base: string | null }) =>
      ok(api.POST("/api/tasks/{task_id}/brief", { ...at({ task_id: task.id }), body: { key, label, ...change } })),
    onSuccess: onDone,
  });
  const write = (value: string) => save.mutate({ value, base: (save.isError ? entry : seen)?.id ?? null });
  const canSave = Boolean(key && value.trim()) && !isTaken && !save.isPending;
  return (
    <form
      className="space-y-2"
      onKeyDown={(event) => (event.key === "Escape" && !isComposing(event) ? onDone() : submitOnEnter(event))}
      onSubmit={(event) => {
        event.preventDefault();
        if (canSave) write(value);
      }}
    >
      {!entry && (
        <TextField
          label={t.brief.name}
          autoFocus
          maxLength={LIMITS.line}
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
      )}
      <TextArea
        label={entry ? labelOf(entry, t) : t.brief.value}
        autoFocus={Boolean(entry)}
        maxLength={LIMITS.sentence}
        value={value}
        onFocus={(event) => event.target.select()}
        onChange={(event) => setValue(event.target.value)}
        onKeyDown={onEnter(() => canSave && write(value))}
      />
      {isTaken && !save.isPending && <p className="text-caution">{t.brief.taken}</p>}
      <ErrorText error={save.error} />
      {entry && entry.id !== seen?.id && save.isError && (
        <p className="rounded-lg bg-wash p-2">
          <FieldValue entry={entry} />
        </p>
      )}
      <div className="flex gap-1">
        <Button type="submit" tone="solid" disabled={!canSave}>
          {t.save}
        </Button>
        <Button tone="quiet" onClick={onDone}>
          {t.cancel}
        </Button>
        {entry && (
          <Button tone="quiet" className="ml-auto" onClick={() => write("")}>
            {t.brief.remove}
          </Button>
        )}
      </div>
    </form>
  );
}
