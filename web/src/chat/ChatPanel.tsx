import { ClipboardList } from "lucide-react";
import { useState } from "react";
import { api, at, ok } from "../api/client";
import { useLive } from "../api/live";
import { useBoard, useBoardState } from "../board/context";
import { BriefPanel } from "../brief/BriefPanel";
import { useT } from "../i18n";
import { Button } from "../ui/Button";
import { useFileDrop } from "../ui/files";
import { useRemembered } from "../ui/storage";
import { Composer } from "./Composer";
import { useDraft } from "./draft";
import { UsageLine } from "./Model";
import { PlanBar } from "./PlanBar";
import { Switcher } from "./Switcher";
import { Thread } from "./Thread";
import { WaitingElsewhere } from "./WaitingElsewhere";

export function ChatPanel({ conversationId }: { conversationId?: string }) {
  const { store, canvasId } = useBoard();
  // The first conversation is named after its canvas, so that its draft is found again before it exists.
  const [latest] = useState(() => {
    const begun = Object.values(store.getState().conversations);
    return begun.sort((a, b) => a.created_at.localeCompare(b.created_at)).at(-1)?.id ?? `chat-${canvasId}`.slice(0, 64);
  });
  const id = conversationId ?? latest;
  return <Conversation key={id} id={id} />;
}

function Conversation({ id }: { id: string }) {
  const t = useT();
  const conversation = useBoardState((state) => state.conversations[id]);
  const draft = useDraft(id);
  const drop = useFileDrop(t.chat.drop, draft.attach);
  const [showsBrief, setShowsBrief] = useRemembered<boolean>("brief", false);
  const { data: dossier } = useLive(
    ["dossier", id],
    useBoardState((state) => state.asOf[id]),
    () => ok(api.GET("/api/conversations/{conversation_id}/dossier", at({ conversation_id: id }))),
  );
  const task = dossier?.tasks.at(-1);
  return (
    <>
      {showsBrief && <BriefPanel tasks={dossier?.tasks ?? []} onClose={() => setShowsBrief(false)} />}
      <aside
        aria-label={t.chat.label}
        tabIndex={-1}
        className="nokey chat-column relative flex flex-col outline-none"
        onPaste={(event) => {
          if (!event.clipboardData.files.length) return;
          event.preventDefault();
          draft.attach([...event.clipboardData.files]);
        }}
        {...drop.handlers}
      >
        <Switcher id={id}>
          <Button
            tone="quiet"
            aria-pressed={showsBrief}
            className="aria-pressed:bg-wash aria-pressed:text-ink"
            onClick={() => setShowsBrief(!showsBrief)}
          >
            <ClipboardList /> {t.brief.title}{" "}
            {Boolean(task?.brief.length) && <span className="font-normal tabular-nums">{task?.brief.length}</span>}
          </Button>
        </Switcher>
        <Thread id={id} conversation={conversation} draft={draft} />
        <div className="space-y-2 px-3 pb-2">
          <WaitingElsewhere id={id} />
          {conversation && <PlanBar conversation={conversation} revisions={task?.revisions ?? []} />}
          <Composer conversation={conversation} draft={draft} />
          <UsageLine usage={dossier?.chat} />
        </div>
        {drop.hint}
      </aside>
    </>
  );
}
