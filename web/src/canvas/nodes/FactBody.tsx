import { LIMITS } from "../../api/rules";
import type { NodeView } from "../../api/schema";
import { update } from "../../board/batches";
import { useBoard, useBoardState } from "../../board/context";
import { useT } from "../../i18n";
import { typeset } from "../../money/ordering";
import { isComposing, onEnter } from "../../ui/keys";
import { selectAll } from "../../ui/NameInput";
import { nameOf } from "./naming";

const LINE = "size-full px-4 text-[28px]/9 font-medium";

export function FactBody({ node }: { node: NodeView }) {
  const t = useT();
  const board = useBoard();
  const isWriting = useBoardState((state) => state.writingIn === node.id);
  if (!isWriting) {
    return (
      <p className={`${LINE} flex items-center`}>
        <span className={node.text ? "line-clamp-2 whitespace-pre-line" : "text-base text-muted"}>
          {node.text || t.node.emptyText}
        </span>
      </p>
    );
  }
  return (
    <textarea
      ref={selectAll}
      aria-label={nameOf(node, t)}
      className={`${LINE} resize-none content-center outline-none select-text`}
      maxLength={LIMITS.fact}
      value={node.text}
      onChange={(event) => board.outbox.type(update(node, { text: event.target.value }))}
      onKeyDown={(event) => {
        const leave = () => event.currentTarget.blur();
        if (event.key === "Escape" && !isComposing(event)) leave();
        else onEnter(leave)(event);
      }}
      onBlur={() => {
        if (!document.hasFocus()) return;
        board.store.set({ writingIn: null });
        typeset(board, node.id);
      }}
    />
  );
}
