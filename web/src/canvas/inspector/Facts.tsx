import { Link2 } from "lucide-react";
import { useId } from "react";
import { LIMITS } from "../../api/rules";
import type { Input, NodeView } from "../../api/schema";
import { update } from "../../board/batches";
import { useBoard, useBoardState } from "../../board/context";
import { usersOf } from "../../board/facts";
import { useT } from "../../i18n";
import { typeset } from "../../money/ordering";
import { LinesField } from "../../ui/fields";
import { onEnter } from "../../ui/keys";

export const useFactLinks = (node: NodeView) =>
  useBoardState(({ nodes }) => node.inputs.filter((input) => nodes[input.node_id]?.kind === "fact"));

/** Edits the fact itself, and so every node that shows it. */
export function FactField({ link, label, className }: { link: Input; label?: string; className?: string }) {
  const t = useT();
  const board = useBoard();
  const hint = useId();
  const fact = useBoardState(({ nodes }) => nodes[link.node_id]);
  const users = useBoardState(({ nodes }) => usersOf(link.node_id, nodes).length);
  if (!fact) return null;
  const done = () => typeset(board, fact.id);
  return (
    <div className={className}>
      <LinesField
        label={label ?? t.recipe.roles[link.role ?? "price"]}
        aria-describedby={hint}
        maxLength={LIMITS.fact}
        value={fact.text}
        onChange={(event) => board.outbox.type(update(fact, { text: event.target.value }))}
        onKeyDown={onEnter(done)}
        onBlur={done}
      />
      <p id={hint} className="caption mt-1 flex items-center gap-1">
        <Link2 className="size-3" /> {t.recipe.shared(users)}
      </p>
    </div>
  );
}
