import { Layers } from "lucide-react";
import type { BatchView } from "../api/schema";
import { useT } from "../i18n";
import { CardFrame } from "./CardFrame";
import { Review } from "./Review";
import { Work } from "./Work";

export function BatchCard({ card }: { card: BatchView }) {
  const { cards: t } = useT();
  return (
    <CardFrame card={card} icon={Layers} title={t.batch} actions={<Review cardId={card.id} approval={t.confirm} />}>
      {card.summary && <h3 className="font-medium">{card.summary}</h3>}
      <Work card={card} />
    </CardFrame>
  );
}
