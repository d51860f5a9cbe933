import { LIMITS } from "../../api/rules";
import type { NodeView } from "../../api/schema";
import { update } from "../../board/batches";
import { useBoard, useBoardState } from "../../board/context";
import { useT } from "../../i18n";
import { isComposing } from "../../ui/keys";

const PAGE = "block size-full p-4 text-base whitespace-pre-wrap";

function caretAtEnd(field: HTMLTextAreaElement | null) {
  field?.focus({ preventScroll: true });
  field?.setSelectionRange(field.value.length, field.value.length);
}

export function TextBody({ node }: { node: NodeView }) {
  const t = useT();
  const { store, outbox } = useBoard();
  const isWriting = useBoardState((state) => state.writingIn === node.id);
  const isSelected = useBoardState((state) => state.selection.has(node.id));

  if (!isWriting) {
    return (
      <div
        className={`${PAGE} ${isSelected ? "overflow-y-auto" : "overflow-hidden"}`}
        data-scrolls={isSelected || undefined}
      >
        {node.text || <span className="text-muted">{t.node.emptyText}</span>}
      </div>
    );
  }
  // There is no draft: the field shows the very node whose version each keystroke is based on.
  return (
    <textarea
      ref={caretAtEnd}
      aria-label={t.node.kinds.text}
      className={`${PAGE} resize-none outline-none select-text`}
      data-scrolls
      maxLength={LIMITS.text}
      value={node.text}
      onChange={(event) => outbox.type(update(node, { text: event.target.value }))}
      onKeyDown={(event) => event.key === "Escape" && !isComposing(event) && event.currentTarget.blur()}
      onBlur={() => {
        outbox.flush();
        // Switching windows blurs the field too, and the user expects to come back to it.
        if (document.hasFocus()) store.set({ writingIn: null });
      }}
    />
  );
}
