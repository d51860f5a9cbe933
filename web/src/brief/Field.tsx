import { Pencil } from "lucide-react";
import { useState } from "react";
import type { Entry, TaskView } from "../api/schema";
import { useT } from "../i18n";
import { IconButton } from "../ui/Button";
import { FieldForm } from "./FieldForm";
import { FieldValue, labelOf } from "./FieldValue";
import { SourceLink } from "./SourceLink";

export function Field({ task, entry, canEdit }: { task: TaskView; entry: Entry; canEdit: boolean }) {
  const t = useT();
  const [isEditing, setEditing] = useState(false);
  const label = labelOf(entry, t);
  return (
    <li aria-label={label} className="group relative pt-3">
      {isEditing ? (
        <FieldForm {...{ task, entry }} onDone={() => setEditing(false)} />
      ) : (
        <>
          <p className="caption pr-7">{label}</p>
          <p className="pr-7 text-base whitespace-pre-wrap">
            <FieldValue entry={entry} />
          </p>
          <p className="caption flex gap-1.5 whitespace-nowrap">
            <span className={entry.certainty === "suggested" ? "text-caution" : ""}>
              {t.brief.certainties[entry.certainty]}
            </span>
            · <SourceLink source={entry.source} />
          </p>
          {canEdit && (
            <IconButton
              icon={Pencil}
              label={t.brief.edit(label)}
              className="absolute top-2 -right-2 opacity-40 *:size-3.5 group-hover:opacity-100 focus-visible:opacity-100"
              onClick={() => setEditing(true)}
            />
          )}
        </>
      )}
    </li>
  );
}
