import { ArrowUp, MousePointer2, Paperclip, Square, X } from "lucide-react";
import { api, at, ok } from "../api/client";
import { useStudio } from "../api/queries";
import type { ConversationView } from "../api/schema";
import { useBoardState } from "../board/context";
import { selectedNodes } from "../board/store";
import { nameOf } from "../canvas/nodes/naming";
import { useT } from "../i18n";
import { useSettings } from "../settings/address";
import { IconButton } from "../ui/Button";
import { ErrorText } from "../ui/feedback";
import { pickFiles, UploadProgress } from "../ui/files";
import { onEnter } from "../ui/keys";
import { Thumbnail } from "../ui/pictures";
import { toastError } from "../ui/Toasts";
import type { Draft } from "./draft";

const stop = (conversation_id: string) =>
  ok(api.POST("/api/conversations/{conversation_id}/stop", at({ conversation_id }))).catch(toastError);

export function Composer({ conversation, draft }: { conversation?: ConversationView; draft: Draft }) {
  const t = useT();
  const [selected, ...more] = useBoardState((state) => selectedNodes(state).map((node) => nameOf(node, t)));
  return (
    <>
      <ErrorText error={draft.error} />
      <div className="rounded-xl border bg-raised shadow-xs has-[textarea:focus]:border-muted">
        <div className="flex max-h-32 flex-wrap gap-1.5 overflow-y-auto px-2 pt-2 empty:hidden">
          {draft.attachments.map(({ asset_id, name, kind }) => (
            <div key={asset_id} className="flex max-w-44 items-center gap-1.5 rounded-lg border p-1">
              <Thumbnail assetId={asset_id} kind={kind} className="size-8" />
              <span className="truncate text-xs">{name}</span>
              <IconButton icon={X} label={t.remove(name)} onClick={() => draft.detach(asset_id)} />
            </div>
          ))}
          <UploadProgress uploads={draft.uploads} />
        </div>
        <textarea
          ref={draft.input}
          aria-label={t.chat.input}
          placeholder={t.chat.placeholder}
          className="block field-sizing-content max-h-56 min-h-11 w-full resize-none px-3 pt-2.5 text-base outline-none"
          value={draft.text}
          readOnly={draft.isSending}
          onChange={(event) => draft.write(event.target.value)}
          onKeyDown={onEnter(draft.send)}
        />
        <div className="flex items-center gap-1.5 p-1.5">
          <IconButton icon={Paperclip} label={t.chat.attach} onClick={() => pickFiles(draft.attach)} />
          <span className="caption flex min-w-0 flex-1 items-center gap-1">
            {selected && <MousePointer2 className="size-3" />}
            <span className="truncate">{more.length ? t.chat.selected(more.length + 1) : selected}</span>
          </span>
          {conversation?.status === "thinking" && (
            <IconButton icon={Square} tone="plain" label={t.chat.stop} onClick={() => stop(conversation.id)} />
          )}
          <IconButton icon={ArrowUp} tone="solid" label={t.chat.send} disabled={!draft.canSend} onClick={draft.send} />
        </div>
      </div>
      <ModelLine />
    </>
  );
}

function ModelLine() {
  const t = useT();
  const studio = useStudio();
  const settings = useSettings();
  return (
    <p className="caption flex h-4 justify-between gap-3 px-1">
      <span className="truncate">{studio?.guided ? t.chat.guided : studio?.connections["openai-chat"]?.model}</span>
      {studio?.guided && (
        <button type="button" className="shrink-0 text-ink underline underline-offset-2" onClick={settings.open}>
          {t.connectModel}
        </button>
      )}
    </p>
  );
}
