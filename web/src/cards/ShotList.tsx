import { ChevronRight } from "lucide-react";
import { useState } from "react";
import type { Effect, ShotSummary } from "../api/schema";
import { useT } from "../i18n";
import { Badge } from "../ui/feedback";
import { optionsOf } from "../ui/fields";
import { ICONS } from "../ui/pictures";
import { EffectRow } from "./EffectRow";

const MOST_UNFOLDED = 2;

/** One line for each shot that a card touches, which opens to its nodes. `shots` are all of the storyboard's. */
export function ShotList({ shots, effects }: { shots: ShotSummary[]; effects: Effect[] }) {
  const t = useT();
  const touched = shots
    .map((shot) => ({ shot, own: effects.filter(({ node_id }) => shot.node_ids.includes(node_id)) }))
    .filter(({ own }) => own.length);
  if (!touched.length) return null;
  const all = touched.flatMap(({ own }) => own);
  const making = optionsOf(t.node.kinds).flatMap(([kind, name]) => {
    const made = all.filter((effect) => effect.kind === kind && effect.is_made);
    const how = new Set(made.flatMap(({ model, ratio }) => [model, ratio]).filter(Boolean));
    return made.length ? [`${name} × ${made.length}`, ...how].join(" · ") : [];
  });
  const others = new Set(
    all.flatMap(({ alternatives = [] }) => alternatives.flatMap(({ marked, model }) => (marked ? model : []))),
  );
  const total = t.shots.total(
    shots.length,
    shots.reduce((sum, { seconds }) => sum + seconds, 0),
  );
  return (
    <section aria-label={t.shots.title} className="border-t pt-3">
      <h4 className="font-medium">{total}</h4>
      {making.map((line) => (
        <p key={line} className="caption">
          {line}
        </p>
      ))}
      {others.size > 0 && <p className="text-xs text-caution">{t.shots.otherModels(t.list([...others]))}</p>}
      <ol className="-mx-1.5 mt-1.5">
        {touched.map(({ shot, own }) => (
          <Line key={shot.node_ids[0]} shot={shot} effects={own} startsOpen={touched.length <= MOST_UNFOLDED} />
        ))}
      </ol>
    </section>
  );
}

function Line({ shot, effects, startsOpen }: { shot: ShotSummary; effects: Effect[]; startsOpen: boolean }) {
  const t = useT();
  const [isOpen, setOpen] = useState(startsOpen);
  const unsourced = effects.flatMap(({ unsourced = [] }) => unsourced);
  return (
    <li>
      <button
        type="button"
        aria-expanded={isOpen}
        className="grid w-full grid-cols-[1.25rem_minmax(0,1fr)] gap-x-1.5 rounded-lg px-1.5 py-1 text-left -outline-offset-2 hover:bg-wash"
        onClick={() => setOpen(!isOpen)}
      >
        <span className="row-span-3 text-right text-muted tabular-nums">{shot.number}</span>
        <span className="flex items-center gap-1.5">
          <span className="mr-auto truncate font-medium">{shot.title}</span>
          {effects.some(({ action }) => action === "change") && <Badge tone="caution">{t.cards.actions.change}</Badge>}
          {effects.map(({ node_id, kind }) => {
            const Icon = ICONS[kind];
            return <Icon key={node_id} aria-label={t.node.kinds[kind]} className="size-3 text-muted" />;
          })}
          <span
            className={`min-w-9 shrink-0 text-right text-xs tabular-nums ${shot.crowded ? "font-medium text-caution" : ""}`}
          >
            {t.seconds(Math.round(shot.seconds * 10) / 10)}
          </span>
          <ChevronRight className={`size-3 text-muted ${isOpen ? "rotate-90" : ""}`} />
        </span>
        <span className={`caption ${isOpen ? "whitespace-pre-wrap" : "truncate"}`}>
          {(!shot.outdated && shot.lines.join("\n")) || shot.dialogue}
        </span>
        {!isOpen && unsourced.length > 0 && (
          <span className="text-xs text-caution">{t.labelled(t.cards.unsourced, t.list(unsourced))}</span>
        )}
      </button>
      {isOpen && (
        <ul className="m-1.5 space-y-3 rounded-lg border p-2.5">
          {effects.map((effect) => (
            <EffectRow key={effect.node_id} effect={effect} unfolded />
          ))}
        </ul>
      )}
    </li>
  );
}
