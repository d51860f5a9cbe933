import { Plus } from "lucide-react";
import { useState } from "react";
import { LIMITS } from "../api/rules";
import type { ServiceView, Template } from "../api/schema";
import { useT } from "../i18n";
import { Button } from "../ui/Button";
import { Fold } from "../ui/Fold";
import { Select, TextField } from "../ui/fields";
import { onEnter } from "../ui/keys";
import type { Model } from "./catalogue";

const MOST_SUGGESTIONS = 8;

type Props = { service: ServiceView; offered: string[]; present: string[]; onAdd: (model: Model) => void };

/** A model that we do not list: its name is typed, or picked from those that the test found. */
export function AddModel({ service: { templates, models }, offered, present, onAdd }: Props) {
  const { services: t } = useT();
  const [picked, setPicked] = useState("0");
  const [typed, setTyped] = useState("");
  const template = templates[Number(picked)];
  if (!template) return null;
  const name = typed.trim();
  const isNew = name && !present.includes(name);
  const matches = offered.filter((each) => !present.includes(each) && each.toLowerCase().includes(name.toLowerCase()));
  const add = (name: string) => {
    onAdd({ ...template.usual, provider: template.provider, name });
    setTyped("");
  };
  function labelOf({ usual: { kind }, provider }: Template) {
    const hasRival = templates.filter(({ usual }) => usual.kind === kind).length > 1;
    return hasRival ? `${t.kinds[kind]} · ${provider}` : t.kinds[kind];
  }
  const fields = (
    <>
      <div className="grid grid-cols-[minmax(0,1fr)_minmax(0,2fr)_auto] items-end gap-2">
        <Select
          label={t.kind}
          value={picked}
          options={templates.map((each, index) => [String(index), labelOf(each)])}
          onChange={setPicked}
        />
        <TextField
          // A name that was typed and never added would otherwise be lost on saving.
          ref={(field) => field?.setCustomValidity(isNew ? t.addFirst : "")}
          label={t.modelName}
          maxLength={LIMITS.line}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
          onKeyDown={onEnter(() => isNew && add(name))}
        />
        <Button className="h-8.5" disabled={!isNew} onClick={() => add(name)}>
          {t.add}
        </Button>
      </div>
      {matches.length > 0 && (
        <div className="flex flex-wrap items-center gap-1.5">
          {matches.slice(0, MOST_SUGGESTIONS).map((each) => (
            <Button
              key={each}
              size="small"
              className="max-w-full"
              aria-label={t.addNamed(each)}
              onClick={() => add(each)}
            >
              <Plus className="size-3" /> <span className="truncate">{each}</span>
            </Button>
          ))}
          {matches.length > MOST_SUGGESTIONS && (
            <span className="caption">{t.more(matches.length - MOST_SUGGESTIONS)}</span>
          )}
        </div>
      )}
    </>
  );
  return models.length ? <Fold label={t.addUnlisted}>{fields}</Fold> : fields;
}
