import { useMutation } from "@tanstack/react-query";
import { Undo2 } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { undoBatch } from "../api/queries";
import type { BatchView, ProposalView } from "../api/schema";
import { useT } from "../i18n";
import { Button } from "../ui/Button";
import { Fold } from "../ui/Fold";
import { Warnings } from "../ui/feedback";
import { forget } from "../ui/storage";
import { toastError } from "../ui/Toasts";
import { EffectRow } from "./EffectRow";
import { changesKey } from "./Review";
import { ShotList } from "./ShotList";

/** What a card does to the canvas: in full while it waits for a decision, and folded away after it. */
export function Work({ card, children }: { card: ProposalView | BatchView; children?: ReactNode }) {
  const t = useT();
  const undo = useMutation({ mutationFn: () => undoBatch(card.id), onError: toastError });
  useEffect(() => {
    if (card.state !== "open") forget(changesKey(card.id));
  }, [card.id, card.state]);
  const inShots = new Set(card.shots.flatMap((shot) => shot.node_ids));
  const groups = new Set(card.effects.flatMap(({ node_id, after }) => (inShots.has(node_id) ? after.group_id : [])));
  // The list of shots stands for their nodes, and for their new group.
  const others = card.effects.filter(
    ({ node_id, action }) => !inShots.has(node_id) && !(action === "create" && groups.has(node_id)),
  );
  const content = (
    <>
      <Warnings label={t.shots.checks} warnings={card.checks.map(t.say)} />
      {children}
      <ul className="space-y-3 *:border-t *:pt-3 empty:hidden">
        {others.map((effect) => (
          <EffectRow key={effect.node_id} effect={effect} />
        ))}
      </ul>
      <ShotList shots={card.shots} effects={card.effects} />
      {card.forecast.length > 0 && (
        <p className="caption rounded-lg bg-wash p-2.5">{t.cards.forecast(t.money(card.forecast))}</p>
      )}
    </>
  );
  if (card.state === "open") return content;
  return (
    <div className="relative -mt-1">
      <Fold label={t.cards.details(card.effects.length)}>{content}</Fold>
      {card.undo && (
        <Button
          tone="quiet"
          size="small"
          className="absolute -top-1.25 -right-2"
          disabled={card.undo === "done" || undo.isPending}
          onClick={() => undo.mutate()}
        >
          <Undo2 className="size-3" /> {card.undo === "done" ? t.cards.undone : t.cards.undo}
        </Button>
      )}
    </div>
  );
}
