import { Layers } from "lucide-react";
import type { BatchView } from "../api/schema";
import { useBoardState } from "../board/context";
import { useT } from "../i18n";
import { CardFrame } from "./CardFrame";
import { Points } from "./Points";
import { Review } from "./Review";
import { Work } from "./Work";

export function BatchCard({ card }: { card: BatchView }) {
  const { cards: t, list } = useT();
  const generated = card.effects.filter(({ generate }) => generate);
  const onlyGenerates = generated.length > 0 && card.effects.every(({ action }) => action === "keep");
  const asked = card.summary || (onlyGenerates && t.asksToGenerate(list(generated.map(({ title }) => `“${title}”`))));
  // Posters and cuts are made here, by no model.
  const isFree = useBoardState(
    ({ nodes }) =>
      onlyGenerates && generated.every(({ node_id: id }) => nodes[id]?.recipe.layout || nodes[id]?.recipe.cut),
  );
  return (
    <CardFrame card={card} icon={Layers} title={t.batch} actions={<Review cardId={card.id} approval={t.confirm} />}>
      {asked && <h3 className="font-medium">{asked}</h3>}
      {isFree && card.state === "open" && <p className="caption">{t.isFree}</p>}
      <Points label={t.agreedToKeep} points={card.keeps} />
      <Work card={card} />
    </CardFrame>
  );
}
