import { Lightbulb } from "lucide-react";
import { Fragment } from "react";
import type { Difference, Entry, ProposalView } from "../api/schema";
import { FieldValue, labelOf } from "../brief/FieldValue";
import { useT } from "../i18n";
import { Fold } from "../ui/Fold";
import { Markdown } from "../ui/Markdown";
import { CardFrame } from "./CardFrame";
import { Points } from "./Points";
import { Review } from "./Review";
import { Work } from "./Work";

export function ProposalCard({ card }: { card: ProposalView }) {
  const t = useT();
  const review = <Review cardId={card.id} approval={t.cards.approve} />;
  return (
    <CardFrame card={card} icon={Lightbulb} title={t.cards.proposal(card.version)} actions={review}>
      <h3 className="text-base font-semibold">{card.title}</h3>
      <Work card={card}>
        {card.difference && <Changed difference={card.difference} />}
        <Markdown text={card.content} />
        <Points
          label={t.cards.gaps}
          points={card.gaps}
          className="rounded-lg bg-caution/10 p-2.5 *:first:text-caution"
        />
        <Points label={t.cards.keeps} points={card.keeps} />
        <Points label={t.cards.myChoices} points={card.my_choices} />
        {card.brief.length > 0 && <Brief entries={card.brief} />}
      </Work>
    </CardFrame>
  );
}

/** What the user said, and still stands, is folded away. */
function Brief({ entries }: { entries: Entry[] }) {
  const t = useT();
  const isMarked = (entry: Entry) => Boolean(entry.was) || isAgents(entry);
  const rest = entries.filter((entry) => !isMarked(entry));
  return (
    <section className="space-y-1.5 border-t pt-3">
      <h4 className="text-xs font-medium">{t.cards.brief}</h4>
      <Entries entries={entries.filter(isMarked)} />
      {rest.length > 0 && (
        <Fold label={t.cards.restOfBrief(rest.length)}>
          <Entries entries={rest} />
        </Fold>
      )}
    </section>
  );
}

const isAgents = ({ certainty, value }: Entry) =>
  certainty === "suggested" || (certainty === "delegated" && Boolean(value));

function Entries({ entries }: { entries: Entry[] }) {
  const t = useT();
  return (
    <dl className="facts">
      {entries.map((entry) => (
        <Fragment key={entry.id}>
          <dt>{labelOf(entry, t)}</dt>
          <dd>
            <FieldValue entry={entry} />
            {isAgents(entry) && (
              <span className={`ml-2 ${entry.certainty === "suggested" ? "text-caution" : "text-muted"}`}>
                {t.brief.certainties[entry.certainty]}
              </span>
            )}
          </dd>
        </Fragment>
      ))}
    </dl>
  );
}

function Changed({ difference }: { difference: Difference }) {
  const t = useT();
  const { version, lines_removed, lines_added } = difference;
  const kinds = (["added", "changed", "removed"] as const).filter((kind) => difference[kind].length);
  const lines = lines_removed.length + lines_added.length;
  if (!kinds.length && !lines) return null;
  return (
    <section aria-label={t.cards.since(version)} className="space-y-1.5 rounded-lg bg-wash p-2.5 text-xs">
      <h4 className="font-medium">{t.cards.since(version)}</h4>
      <dl className="facts">
        {kinds.map((kind) => (
          <Fragment key={kind}>
            <dt>{t.cards.difference[kind]}</dt>
            <dd>{t.list(difference[kind])}</dd>
          </Fragment>
        ))}
      </dl>
      {lines > 0 && (
        <Fold label={t.cards.difference.wording} open={lines <= 4}>
          <p className="-mt-1 whitespace-pre-wrap *:block *:empty:hidden">
            <del>{lines_removed.join("\n")}</del>
            <ins>{lines_added.join("\n")}</ins>
          </p>
        </Fold>
      )}
    </section>
  );
}
