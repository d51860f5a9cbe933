import { useMutation } from "@tanstack/react-query";
import { LayoutTemplate, RotateCw, Scissors } from "lucide-react";
import { api, at, ok } from "../api/client";
import type { QuoteView } from "../api/schema";
import { useT } from "../i18n";
import { CostCard } from "../money/CostCard";
import { Sheet } from "../money/Sheet";
import { Button } from "../ui/Button";
import { toastError } from "../ui/Toasts";
import { CardFrame } from "./CardFrame";
import { useDecision } from "./decision";

export function QuoteCard({ card }: { card: QuoteView }) {
  const t = useT();
  const decision = useDecision(card.id);
  if (card.state === "automatic") return <Typesetting card={card} />;
  return (
    <CostCard order={card} decision={decision} title={t.cost.title}>
      <Redo card={card} />
    </CostCard>
  );
}

/** Free work needs no decision, so only its progress and results are shown. */
function Typesetting({ card }: { card: QuoteView }) {
  const t = useT();
  const isCut = card.items.every(({ request }) => request.kind === "video");
  return (
    <CardFrame
      card={card}
      icon={isCut ? Scissors : LayoutTemplate}
      title={isCut ? t.recipe.byCut : t.cards.typesetting}
      aside={t.recipe.free}
    >
      <Sheet items={card.items} />
      <Redo card={card} />
    </CardFrame>
  );
}

function Redo({ card }: { card: QuoteView }) {
  const t = useT();
  const redo = useMutation({
    mutationFn: () => ok(api.POST("/api/cards/{card_id}/redo", at({ card_id: card.id }))),
    onError: toastError,
  });
  return (
    card.can_redo && (
      <Button disabled={redo.isPending} onClick={() => redo.mutate()}>
        <RotateCw /> {t.cost.redo}
      </Button>
    )
  );
}
