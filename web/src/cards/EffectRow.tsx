import type { Effect, Fields } from "../api/schema";
import { type Dictionary, useT } from "../i18n";
import { Badge } from "../ui/feedback";
import { optionsOf } from "../ui/fields";
import { Thumbnail } from "../ui/pictures";

type Line = { label: string; value: string; was?: string };

/** Every value that a person can read, by its label. */
function readable({ title, text, recipe }: Fields, t: Dictionary) {
  const { layout, prompt, ratio, quality, model } = recipe ?? {};
  return new Map<string, string | null | undefined>([
    [t.cards.fields.title, title],
    [t.cards.fields.text, text],
    [t.recipe.prompt, prompt],
    ...optionsOf(t.recipe.words).map(([name, label]) => [label, layout?.[name]] as const),
    [t.recipe.composition, layout && t.recipe.compositions[layout.composition]],
    [t.recipe.ratio, ratio],
    [t.recipe.quality, quality && t.recipe.qualities[quality]],
    [t.recipe.model, model],
  ]);
}

function linesOf({ action, before, after, inputs, leeway = [] }: Effect, t: Dictionary): Line[] {
  const old = readable(before, t);
  const written = [...readable(action === "create" ? { ...after, title: null } : after, t)]
    .map(([label, value]) => ({ label, value: value ?? "", was: old.get(label) ?? "" }))
    .filter(({ value, was }) => value !== was);
  const unreadable = action === "change" ? (["inputs", "frame", "take_id"] as const).filter((name) => after[name]) : [];
  const lists = [
    { label: t.recipe.inputs, value: t.list(inputs.map(({ title, role }) => `${title} · ${t.recipe.roles[role]}`)) },
    { label: t.cards.alsoChanges, value: t.list(unreadable.map((name) => t.cards.fields[name])) },
    { label: t.cards.leeway, value: t.list(leeway.map((name) => t.cards.fields[name])) },
  ];
  return [...written, ...lists.filter(({ value }) => value)];
}

export function EffectRow({ effect }: { effect: Effect }) {
  const t = useT();
  const { action, title, purpose, generate, configured, price } = effect;
  const deletes = action === "delete";
  return (
    <li className="space-y-2">
      <div className="flex gap-2.5">
        <Thumbnail assetId={effect.asset_id} kind={effect.kind} />
        <div className="min-w-0 flex-1 self-center">
          <div className="flex flex-wrap items-center gap-1">
            <h4 className={`mr-auto font-medium ${deletes ? "text-danger line-through" : ""}`}>{title}</h4>
            {!configured && !deletes && <Badge tone="caution">{t.node.states.unconfigured}</Badge>}
            <Badge tone={deletes ? "danger" : action === "change" ? "caution" : "plain"}>
              {t.cards.actions[action]}
            </Badge>
            {generate && <Badge>{[t.cards.generates, price?.text].filter(Boolean).join(" ")}</Badge>}
          </div>
          {purpose && <p className="caption mt-0.5">{purpose}</p>}
        </div>
      </div>
      <dl className="grid grid-cols-[fit-content(7rem)_1fr] gap-x-3 gap-y-1 text-xs wrap-break-word empty:hidden">
        {linesOf(effect, t).map(({ label, value, was }) => (
          <div key={label} className="contents">
            <dt className="text-muted">{label}</dt>
            <dd className="max-h-48 min-w-0 overflow-y-auto whitespace-pre-wrap">
              {was && <del className="block text-muted">{was}</del>}
              {was ? <ins className="no-underline">{value}</ins> : value}
            </dd>
          </div>
        ))}
      </dl>
    </li>
  );
}
