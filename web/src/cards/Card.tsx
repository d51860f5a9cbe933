import type { MessageView } from "../api/schema";
import { BatchCard } from "./BatchCard";
import { ProposalCard } from "./ProposalCard";
import { QuestionsCard } from "./QuestionsCard";
import { QuoteCard } from "./QuoteCard";

export function Card({ card }: { card: NonNullable<MessageView["card"]> }) {
  switch (card.kind) {
    case "questions":
      return <QuestionsCard card={card} />;
    case "proposal":
      return <ProposalCard card={card} />;
    case "batch":
      return <BatchCard card={card} />;
    case "quote":
      return <QuoteCard card={card} />;
  }
}
