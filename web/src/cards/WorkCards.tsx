import { useMutation } from "@tanstack/react-query";
import { ChevronRight, Layers, Lightbulb, Undo2 } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { undoBatch } from "../api/queries";
import type { BatchView, ProposalView } from "../api/schema";
import { useT } from "../i18n";
import { Button } from "../ui/Button";
import { ErrorText } from "../ui/feedback";
import { Markdown } from "../ui/Markdown";
import { forget } from "../ui/storage";
import { CardFrame } from "./CardFrame";
import { EffectRow } from "./EffectRow";
import { changesKey, Review } from "./Review";

export function ProposalCard({ card }: { card: ProposalView }) {
  const { cards: t } = useT();
  return (
    <CardFrame
      card={card}
      icon={Lightbulb}
      title={t.proposal(card.version)}
      actions={<Review cardId={card.id} approval={t.approve} />}
    >
      <h3 className="text-base font-semibold">{card.title}</h3>
      <Work card={card}>
        <Markdown text={card.content} />
      </Work>
    </CardFrame>
  );
}

export function BatchCard({ card }: { card: BatchView }) {
  const t = useT();
  const undo = useMutation({ mutationFn: () => undoBatch(card.id) });
  const isApplied =
    ["approved", "automatic"].includes(card.state) && card.effects.some(({ action }) => action !== "keep");
  return (
    <CardFrame
      card={card}
      icon={Layers}
      title={t.cards.batch}
      actions={<Review cardId={card.id} approval={t.cards.confirm} />}
    >
      <div className="flex items-center justify-between gap-2">
        <p className="font-medium">{card.summary}</p>
        {isApplied && (
          <Button disabled={undo.isPending || undo.isSuccess} onClick={() => undo.mutate()}>
            <Undo2 /> {undo.isSuccess ? t.cards.undone : t.undo}
          </Button>
        )}
      </div>
      <ErrorText error={undo.error} />
      <Work card={card} />
    </CardFrame>
  );
}

/** In full while it waits for a decision, and folded away after it. */
function Work({ card, children }: { card: ProposalView | BatchView; children?: ReactNode }) {
  const t = useT();
  useEffect(() => {
    if (card.state !== "open") forget(changesKey(card.id));
  }, [card.id, card.state]);
  const content = (
    <div className="space-y-3">
      {children}
      <ul className="space-y-3 *:border-t *:pt-3">
        {card.effects.map((effect) => (
          <EffectRow key={effect.node_id} effect={effect} />
        ))}
      </ul>
      {card.forecast.length > 0 && (
        <p className="caption rounded-lg bg-wash p-2.5">{t.cards.forecast(t.money(card.forecast))}</p>
      )}
    </div>
  );
  if (card.state === "open") return content;
  return (
    <details className="group -mt-1.5">
      <summary className="caption flex items-center gap-1 rounded group-open:mb-3 hover:text-ink">
        <ChevronRight className="size-3 group-open:rotate-90" /> {t.cards.details(card.effects.length)}
      </summary>
      {content}
    </details>
  );
}
