import { ArrowUp, AtSign, MousePointer2, Paperclip, Pause, Square, X } from "lucide-react";
import { api, at, ok } from "../api/client";
import { LIMITS } from "../api/limits";
import type { ConversationView } from "../api/schema";
import { useBoardState } from "../board/context";
import { isWorking } from "../board/events";
import { selectedNodes } from "../board/store";
import { nameOf } from "../canvas/nodes/naming";
import { useT } from "../i18n";
import { Button, IconButton } from "../ui/Button";
import { ErrorText } from "../ui/feedback";
import { pickFiles, UploadProgress } from "../ui/files";
import { onEnter } from "../ui/keys";
import { Thumbnail } from "../ui/pictures";
import { toastError } from "../ui/Toasts";
import type { Draft } from "./draft";
import { useGuideTitle, useMentions } from "./mentions";

const interrupt = (how: "stop" | "pause", conversation_id: string) =>
  ok(api.POST(`/api/conversations/{conversation_id}/${how}`, at({ conversation_id }))).catch(toastError);

export function Composer({ conversation, draft }: { conversation?: ConversationView; draft: Draft }) {
  const t = useT();
  const [selected, ...more] = useBoardState((state) => selectedNodes(state).map((node) => nameOf(node, t)));
  const mentions = useMentions(draft);
  const titleOf = useGuideTitle();
  return (
    <>
      <ErrorText error={draft.error} />
      <div className="relative rounded-xl border bg-raised shadow-xs has-[textarea:focus]:border-muted">
        {mentions.list}
        <div className="flex max-h-32 flex-wrap gap-1.5 overflow-y-auto px-2 pt-2 empty:hidden">
          {draft.attachments.map(({ asset_id, name, kind }) => (
            <div key={asset_id} className="flex max-w-44 items-center gap-1.5 rounded-lg border p-1">
              <Thumbnail assetId={asset_id} kind={kind} className="size-8" />
              <span className="truncate text-xs">{name}</span>
              <IconButton icon={X} label={t.remove(name)} onClick={() => draft.detach(asset_id)} />
            </div>
          ))}
          {draft.guides.map((name) => (
            <Button
              key={name}
              size="small"
              className="self-center"
              aria-label={t.remove(titleOf(name))}
              onClick={() => draft.setGuides(draft.guides.filter((each) => each !== name))}
            >
              @{titleOf(name)} <X className="size-3 text-muted" />
            </Button>
          ))}
          <UploadProgress uploads={draft.uploads} />
        </div>
        <textarea
          ref={draft.input}
          aria-label={t.chat.input}
          placeholder={t.chat.placeholder}
          className="block field-sizing-content max-h-56 min-h-11 w-full resize-none px-3 pt-2.5 text-base outline-none"
          maxLength={LIMITS.message}
          value={draft.text}
          readOnly={draft.isSending}
          onChange={(event) => draft.write(event.target.value)}
          onKeyDown={onEnter(draft.send)}
          {...mentions.field}
        />
        <div className="flex items-center gap-1.5 p-1.5">
          <IconButton icon={Paperclip} label={t.chat.attach} onClick={() => pickFiles(draft.attach)} />
          <IconButton icon={AtSign} label={t.chat.guides} className="-ml-1.5" onClick={mentions.open} />
          <span className="caption flex min-w-0 flex-1 items-center gap-1">
            {selected && <MousePointer2 className="size-3" />}
            <span className="truncate">{more.length ? t.chat.selected(more.length + 1) : selected}</span>
          </span>
          {conversation && isWorking(conversation) && (
            <IconButton icon={Pause} label={t.chat.pause} onClick={() => interrupt("pause", conversation.id)} />
          )}
          {conversation?.status === "thinking" && (
            <IconButton
              icon={Square}
              tone="plain"
              label={t.chat.stop}
              onClick={() => interrupt("stop", conversation.id)}
            />
          )}
          <IconButton icon={ArrowUp} tone="solid" label={t.chat.send} disabled={!draft.canSend} onClick={draft.send} />
        </div>
      </div>
    </>
  );
}
