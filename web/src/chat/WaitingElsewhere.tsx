import { ArrowRight } from "lucide-react";
import { Link } from "wouter";
import { useBoardState } from "../board/context";
import { useT } from "../i18n";

/** Leads to a card that waits in a conversation other than `id`. */
export function WaitingElsewhere({ id }: { id: string }) {
  const { chat: t } = useT();
  const other = useBoardState((state) =>
    Object.values(state.conversations).find((each) => each.open_card_id && each.id !== id),
  );
  if (!other) return null;
  return (
    <Link
      href={`/canvas/${other.canvas_id}/chat/${other.id}`}
      className="flex h-9 items-center gap-2 rounded-xl bg-wash px-3"
    >
      <span className="shrink-0 font-medium text-go">{t.waiting}</span>{" "}
      <span className="flex-1 truncate text-muted">{other.title || t.untitled}</span>
      <ArrowRight className="size-3.5 text-go" />
    </Link>
  );
}
