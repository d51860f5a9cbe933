import { Fragment } from "react";
import type { Effect } from "../api/schema";
import { useT } from "../i18n";
import { Fold } from "../ui/Fold";
import { Badge, Warnings } from "../ui/feedback";
import { LongText } from "../ui/LongText";
import { NodeName } from "../ui/NodeName";
import { Thumbnail } from "../ui/pictures";
import { type Change, changesOf, roleNote } from "./changes";
import { compared, replaced } from "./pieces";

const MOST_INPUTS = 6;
const TAGS = { kept: "span", removed: "del", added: "ins" } as const;

export function EffectRow({ effect, unfolded }: { effect: Effect; unfolded?: boolean }) {
  const t = useT();
  const { action, title, purpose, generate, configured, later, model, ratio, duration, price } = effect;
  const { alternatives = [], leeway = [], unsourced = [] } = effect;
  const deletes = action === "delete";
  const making = model && [model, ratio, duration && t.seconds(duration), price?.text].filter(Boolean).join(" · ");
  const changes = changesOf(effect, t);
  // What touches existing work is never folded away, and a fact is no longer than its fold would be.
  const isFolded = !unfolded && changes.length > 0 && action !== "change" && effect.kind !== "fact";
  const mayChange = leeway.length > 0 && (
    <p className="caption">{t.labelled(t.cards.leeway, t.list(leeway.map((name) => t.cards.fields[name])))}</p>
  );
  const facts = (
    <dl className="facts">
      {changes.map(({ label, was, ...change }) => (
        <Fragment key={label}>
          <dt>{label}</dt>
          <dd>{was ? <Replaced was={was} {...change} /> : <Value {...change} />}</dd>
        </Fragment>
      ))}
    </dl>
  );
  return (
    <li aria-label={title} className="space-y-2">
      <div className="flex gap-2.5">
        <Thumbnail assetId={effect.asset_id} kind={effect.kind} />
        <div className="min-w-0 flex-1 space-y-0.5 self-center">
          <div className="flex flex-wrap items-center gap-1">
            <h4 className={`mr-auto font-medium ${deletes ? "text-danger line-through" : ""}`}>
              <NodeName id={effect.node_id}>{title}</NodeName>
            </h4>
            {!configured && !deletes && effect.kind !== "group" && (
              <Badge tone="caution">{t.node.states.unconfigured}</Badge>
            )}
            {!(action === "keep" && generate) && (
              <Badge tone={deletes ? "danger" : action === "change" ? "caution" : "plain"}>
                {later ? t.cards.later : t.cards.actions[action]}
              </Badge>
            )}
            {generate && <Badge>{t.cards.generates}</Badge>}
          </div>
          {purpose && <p className="caption">{purpose}</p>}
          {making && <p className="caption">{making}</p>}
          {alternatives
            .filter(({ marked }) => marked)
            .map(({ model, price }) => (
              <p key={model} className="text-xs text-caution">
                {t.cost.alternative(model, price.text)}
              </p>
            ))}
        </div>
      </div>
      <Warnings warnings={unsourced.length ? [t.labelled(t.cards.unsourced, t.list(unsourced))] : []} />
      {deletes && <del className="line-clamp-4 text-xs empty:hidden">{effect.text_before}</del>}
      {isFolded ? (
        <Fold label={t.cards.particulars}>
          {facts}
          {action === "create" && mayChange}
        </Fold>
      ) : (
        facts
      )}
      {!(isFolded && action === "create") && mayChange}
    </li>
  );
}

function Replaced({ was, value, inputs }: Omit<Change, "label">) {
  const pieces = inputs || !value ? replaced(was, value) : compared(was, value);
  const isPartial = pieces.some(({ fate }) => fate === "kept");
  return pieces.map(({ text, fate }, at) => {
    const Tag = TAGS[fate];
    return (
      // biome-ignore lint/suspicious/noArrayIndexKey: a card's texts never change
      <Tag key={at} className={`block ${isPartial && fate === "added" ? "rounded-sm bg-caution/10" : ""}`}>
        <Value value={text} inputs={fate === "added" ? inputs : undefined} />
      </Tag>
    );
  });
}

function Value({ value, inputs }: Pick<Change, "value" | "inputs">) {
  const t = useT();
  if (!inputs?.length) return <LongText text={value || t.cards.none} />;
  const list = inputs.map(({ node_id = "", title, role }) => (
    <span key={node_id + title} className="block">
      <NodeName id={node_id}>{title}</NodeName>
      {roleNote(role, t)}
    </span>
  ));
  return inputs.length > MOST_INPUTS ? (
    <Fold label={t.node.count(inputs.length)}>
      <p>{list}</p>
    </Fold>
  ) : (
    list
  );
}
