import { ArrowUp, AtSign, Paperclip, Pause, Square } from "lucide-react";
import { api, at, ok } from "../api/client";
import { LIMITS } from "../api/rules";
import type { ConversationView } from "../api/schema";
import { isWorking } from "../board/events";
import { useT } from "../i18n";
import { IconButton } from "../ui/Button";
import { ErrorText } from "../ui/feedback";
import { pickFiles } from "../ui/files";
import { onEnter } from "../ui/keys";
import { toastError } from "../ui/Toasts";
import { Chips } from "./Chips";
import type { Draft } from "./draft";
import { ModelPicker } from "./Model";
import { useMentions } from "./mentions";

const interrupt = (how: "stop" | "pause", conversation_id: string) =>
  ok(api.POST(`/api/conversations/{conversation_id}/${how}`, at({ conversation_id }))).catch(toastError);

export function Composer({ conversation, draft }: { conversation?: ConversationView; draft: Draft }) {
  const t = useT();
  const mentions = useMentions(draft);
  return (
    <>
      <ErrorText error={draft.error} />
      {draft.excess && (
        <p role="alert" className="px-1 text-caution">
          {draft.excess}
        </p>
      )}
      <div className="relative rounded-2xl border bg-raised shadow-xs has-[textarea:focus]:border-muted">
        {mentions.list}
        <Chips draft={draft} />
        <textarea
          ref={draft.input}
          aria-label={t.chat.input}
          placeholder={t.chat.placeholder}
          className="block field-sizing-content max-h-56 min-h-11 w-full resize-none px-3 pt-2.5 text-base outline-none pointer-coarse:text-[1rem]"
          maxLength={LIMITS.message}
          value={draft.text}
          readOnly={draft.isSending}
          onChange={(event) => draft.write(event.target.value)}
          onKeyDown={onEnter(draft.send)}
          {...mentions.field}
        />
        <div className="flex items-center gap-0.5 p-1.5">
          <IconButton icon={Paperclip} label={t.chat.attach} onClick={() => pickFiles(draft.attach)} />
          <IconButton icon={AtSign} label={t.chat.mention} onClick={mentions.open} />
          <div className="flex min-w-0 flex-1">
            <ModelPicker />
          </div>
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
          <IconButton
            icon={ArrowUp}
            tone="solid"
            className="ml-1"
            label={t.chat.send}
            disabled={!draft.canSend}
            onClick={draft.send}
          />
        </div>
      </div>
    </>
  );
}
