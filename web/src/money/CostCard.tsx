import { ReceiptText } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { Problem } from "../api/client";
import { refetch } from "../api/queries";
import type { ItemView, QuoteView, Wish } from "../api/schema";
import { CardFrame } from "../cards/CardFrame";
import { useT } from "../i18n";
import { useSettings } from "../settings/address";
import { ApproveButton, Button, singly } from "../ui/Button";
import { Fold } from "../ui/Fold";
import { ErrorText } from "../ui/feedback";
import { CostLine } from "./CostLine";
import { type Choices, grouped, isChanged, wishesFor } from "./order";
import { specsOf } from "./request";
import { Sheet } from "./Sheet";

// Allows for a clock that is a little ahead of the server's.
const EXPIRY_MARGIN_MS = 1000;
const MOST_IN_ROWS = 3;
const MOST_IN_FULL = 6;

type Order = Omit<QuoteView, "kind" | "can_redo">;
type Decision = {
  error: Error | null;
  isTaken: boolean;
  approve: () => void;
  decline: () => void;
  /** With no wishes, the same again. */
  requote: (wishes?: Wish[]) => void;
};
type Props = { order: Order; decision: Decision; title: string; notes?: ReactNode; children?: ReactNode };

/** A quote before and after its approval, whether the agent or the user asked for it. */
export function CostCard({ order, decision, title, notes, children }: Props) {
  const t = useT();
  const [choices, setChoices] = useState<Choices>({});
  const isOpen = order.state === "open";
  const groups = grouped(order.items);
  const hasChanges = isOpen && groups.some((group) => isChanged(group, choices[group[0].node_id]));
  const isLong = groups.length > MOST_IN_FULL;
  function switchAll(model: string) {
    const able = groups.filter(([{ alternatives }]) => alternatives.some((each) => each.model === model));
    const switched = able.map(([{ node_id: id }]) => [id, { ...choices[id], specs: { ...choices[id]?.specs, model } }]);
    setChoices({ ...choices, ...Object.fromEntries(switched) });
  }
  const content = (
    <>
      {isLong && <Common items={order.items} onSwitch={switchAll} />}
      <ul className="divide-y">
        {groups.map((group) => {
          const id = group[0].node_id;
          const choice = isOpen ? (choices[id] ?? {}) : undefined;
          return (
            <CostLine
              key={id}
              {...{ group, choice }}
              isBrief={isLong}
              onChange={(more) => setChoices({ ...choices, [id]: { ...choice, ...more } })}
            />
          );
        })}
      </ul>
      <p className="-mt-3 flex items-baseline gap-2 border-t pt-3 font-semibold">
        <span className="mr-auto">{isOpen ? t.cost.total : t.cost.quoted}</span>
        {hasChanges ? (
          <span className="font-normal text-muted">{t.cost.unquoted}</span>
        ) : (
          <>
            {order.items.some((item) => item.request.is_estimate) && (
              <span className="caption font-normal">{t.recipe.estimate}</span>
            )}
            <span className="tabular-nums">{t.money(order.total) || t.recipe.free}</span>
          </>
        )}
      </p>
    </>
  );
  // Many results that need no attention are better seen together than read one by one.
  const isSheet = isLong
    ? order.state === "approved"
    : order.items.length > MOST_IN_ROWS && order.items.every((item) => item.asset && !item.over_estimate);
  const troubled = isSheet ? groups.filter((group) => group.some(needsAttention)) : [];
  const wishes = hasChanges ? wishesFor(groups, choices) : undefined;
  return (
    <CardFrame card={order} icon={ReceiptText} title={title} actions={<Approval {...{ order, decision, wishes }} />}>
      {notes}
      {isSheet && <Sheet items={order.items} isDense={isLong} />}
      <ul className="divide-y empty:hidden">
        {troubled.map((group) => (
          <CostLine key={group[0].node_id} group={group} onChange={() => {}} />
        ))}
      </ul>
      {isOpen || (order.state === "approved" && !isSheet) ? (
        content
      ) : (
        <Fold label={t.cards.details(groups.length)}>{content}</Fold>
      )}
      {children}
    </CardFrame>
  );
}

const needsAttention = ({ job, over_estimate }: ItemView) => over_estimate || job?.problem || job?.overdue;

/** What many lines would otherwise each repeat. */
function Common({ items, onSwitch }: { items: ItemView[]; onSwitch: (model: string) => void }) {
  const t = useT();
  const specs = new Set(items.map(({ request }) => specsOf({ ...request, duration: null }, t)));
  const others = new Set(
    items.flatMap((item) => item.alternatives.flatMap(({ marked, model }) => (marked ? model : []))),
  );
  return (
    <div className="caption space-y-1">
      {[...specs].map((line) => (
        <p key={line}>{line}</p>
      ))}
      {[...others].map((model) => (
        <button key={model} type="button" className="link block text-caution" onClick={() => onSwitch(model)}>
          {t.cost.switchAll(model)}
        </button>
      ))}
    </div>
  );
}

/** `wishes` are changes that the server has not priced. While there are any, nothing can be approved. */
function Approval({ order, decision, wishes }: { order: Order; decision: Decision; wishes?: Wish[] }) {
  const t = useT();
  const settings = useSettings();
  const expiry = Date.parse(order.expires_at);
  useEffect(() => {
    const timer = setTimeout(() => refetch("thread", "run"), expiry - Date.now() + EXPIRY_MARGIN_MS);
    return () => clearTimeout(timer);
  }, [expiry]);
  const { error } = decision;
  const repeatsVoid = error instanceof Problem && error.words.en === order.void?.en;
  return (
    <fieldset disabled={decision.isTaken} className="space-y-2">
      {order.void && (
        <p role="status" className="text-caution">
          {t.say(order.void)}
        </p>
      )}
      {!repeatsVoid && <ErrorText error={error} />}
      <div className="flex gap-2">
        {order.void || wishes ? (
          <Button
            tone="solid"
            className="flex-1"
            disabled={wishes?.length === 0}
            onClick={() => decision.requote(wishes)}
          >
            {wishes ? t.cost.update : t.cost.requote}
          </Button>
        ) : (
          <ApproveButton className="flex-1" onApprove={decision.approve}>
            {t.cards.approve}{" "}
            <span className="font-normal tabular-nums empty:hidden">
              {order.total.map((amount) => t.money([amount])).join(t.cost.and)}
            </span>
          </ApproveButton>
        )}
        <Button tone="quiet" onClick={singly(() => decision.decline())}>
          {t.cards.decline}
        </Button>
      </div>
      <p className="caption flex justify-between empty:hidden">
        {!order.void &&
          `${t.cost.items(order.items.length)} · ${t.cost.expires(new Date(expiry).toLocaleTimeString(t.language, { timeStyle: "short" }))}`}
        {error instanceof Problem && error.status === 402 && (
          <button type="button" className="link" onClick={() => settings.open("spending")}>
            {t.cost.changeLimit}
          </button>
        )}
      </p>
    </fieldset>
  );
}
