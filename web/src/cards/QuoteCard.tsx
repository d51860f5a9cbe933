import { useMutation } from "@tanstack/react-query";
import { LayoutTemplate, RotateCw } from "lucide-react";
import { api, at, ok } from "../api/client";
import type { QuoteView } from "../api/schema";
import { useT } from "../i18n";
import { JobStatus } from "../jobs/JobStatus";
import { CostCard } from "../money/CostCard";
import { Result } from "../money/request";
import { Button } from "../ui/Button";
import { NodeName } from "../ui/NodeName";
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
  return (
    <CardFrame card={card} icon={LayoutTemplate} title={t.cards.typesetting} aside={t.recipe.free}>
      <ul className="grid grid-cols-3 gap-2.5">
        {card.items.map((item) => (
          <li key={item.job?.id} className="space-y-1 *:w-full">
            <Result item={item} className="aspect-3/4 w-full" />
            <h3 className="truncate text-xs">
              <NodeName id={item.node_id}>{item.title}</NodeName>
            </h3>
            {!item.asset && <JobStatus {...item} />}
          </li>
        ))}
      </ul>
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
