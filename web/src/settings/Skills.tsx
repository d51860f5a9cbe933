import { useMutation } from "@tanstack/react-query";
import { FileArchive, FolderOpen, Trash2 } from "lucide-react";
import { api, at, ok } from "../api/client";
import { refetch, useGuides } from "../api/queries";
import { useT } from "../i18n";
import { Button, IconButton, singly } from "../ui/Button";
import { Badge, ErrorText } from "../ui/feedback";
import { pickFiles } from "../ui/files";
import { Part } from "../ui/forms";
import { toastError } from "../ui/Toasts";

function addSkills(files: File[]) {
  const form = new FormData();
  // A cloned folder's history would use up the allowance, and the server ignores it anyway.
  for (const file of files.filter((each) => !each.webkitRelativePath.includes("/."))) {
    form.append("files", file, file.webkitRelativePath || file.name);
  }
  return ok(api.POST("/api/guides", { body: { files: [] }, bodySerializer: () => form }));
}

export function Skills() {
  const t = useT();
  const guides = useGuides().toSorted((a, b) => Number(b.own) - Number(a.own));
  const add = useMutation({ mutationFn: addSkills, onSuccess: () => refetch("guides") });
  const remove = useMutation({
    mutationFn: (name: string) => ok(api.DELETE("/api/guides/{name}", at({ name }))),
    onSuccess() {
      add.reset();
      refetch("guides");
    },
    onError: toastError,
  });
  return (
    <Part title={t.chat.guides} hint={t.settings.skillsHint}>
      <fieldset disabled={add.isPending} className="flex gap-2">
        <Button onClick={() => pickFiles(add.mutate, { webkitdirectory: true })}>
          <FolderOpen /> {t.settings.addFolder}
        </Button>
        <Button onClick={() => pickFiles(add.mutate, { accept: ".zip", multiple: false })}>
          <FileArchive /> {t.settings.addZip}
        </Button>
      </fieldset>
      <ErrorText error={add.error} />
      {add.data && (
        <p role="status">{t.labelled(t.settings.added, t.list(add.data.map(({ title }) => t.say(title))))}</p>
      )}
      <ul>
        {guides.map(({ name, kind, title, description, own }) => (
          <li key={name} className="flex items-center gap-3 border-t py-2.5">
            <div className="min-w-0 flex-1 space-y-0.5">
              <div className="flex items-center gap-2">
                <h4 className="font-medium">{t.say(title)}</h4>
                <Badge>{t.settings.guideKinds[own ? "own" : kind]}</Badge>
              </div>
              <p className="caption line-clamp-2">{t.say(description)}</p>
            </div>
            {own && (
              <IconButton icon={Trash2} label={t.remove(t.say(title))} onClick={singly(() => remove.mutate(name))} />
            )}
          </li>
        ))}
      </ul>
    </Part>
  );
}
