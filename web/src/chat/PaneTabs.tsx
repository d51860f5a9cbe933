import { useEffect } from "react";
import { useBoardState } from "../board/context";
import { useT } from "../i18n";
import { REVEAL } from "../ui/spotlight";

export type Pane = "chat" | "canvas";

/** A phone shows one pane at a time, and the brief may cover the chat, so each tab says when it waits. */
export function PaneTabs({ pane, onChange }: { pane: Pane; onChange: (pane: Pane) => void }) {
  const t = useT();
  const waits = useBoardState(({ conversations, run }) => ({
    chat: Object.values(conversations).some((each) => each.open_card_id),
    canvas: run?.approved === false,
  }));
  useEffect(() => {
    const showCanvas = () => onChange("canvas");
    window.addEventListener(REVEAL, showCanvas);
    return () => window.removeEventListener(REVEAL, showCanvas);
  }, [onChange]);
  return (
    <div role="tablist" className="flex border-b bg-surface">
      {(["chat", "canvas"] as const).map((each) => (
        <button
          key={each}
          type="button"
          role="tab"
          aria-selected={each === pane}
          className="-mb-px h-10 flex-1 border-b-2 border-transparent font-medium text-muted -outline-offset-2 aria-selected:border-ink aria-selected:text-ink"
          onClick={() => onChange(each)}
        >
          {t[each].label} {waits[each] && <span className="text-go">· {t.chat.waiting}</span>}
        </button>
      ))}
    </div>
  );
}
