import { useMutation } from "@tanstack/react-query";
import { useDeferredValue } from "react";
import { continueConversation } from "../api/queries";
import type { ConversationView } from "../api/schema";
import { useBoardState } from "../board/context";
import { useT } from "../i18n";
import { useSettings } from "../settings/address";
import { Button } from "../ui/Button";
import { ErrorText, Spinner } from "../ui/feedback";
import { blocksOf } from "./blocks";
import { Reply } from "./Message";

function Growing({ text }: { text: string }) {
  // A long table is one block. Setting it may fall behind the model, but must not hold up the user.
  const blocks = blocksOf(useDeferredValue(text));
  return (
    <div className="space-y-2.5">
      {blocks.map((block, at) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: blocks are only ever added at the end.
        <Reply key={at} text={block} />
      ))}
    </div>
  );
}

/** The end of the thread: the reply being written, or why the agent stands still and how to go on. */
export function Standing({ conversation, onRewrite }: { conversation: ConversationView; onRewrite: () => void }) {
  const t = useT();
  const settings = useSettings();
  const { id, status, halt, wait_id } = conversation;
  const typed = useBoardState((state) => state.typing[id]?.text);
  const goesOn = useBoardState((state) => status === "results_ready" && state.continuing === wait_id);
  const resume = useMutation({ mutationFn: () => continueConversation(id) });

  if (status === "thinking" || goesOn) {
    return (
      <>
        {typed && <Growing text={typed} />}
        <p className="flex items-center gap-2 px-1 text-muted">
          <Spinner /> {t.chat.thinking}
        </p>
      </>
    );
  }
  if (!halt && status !== "results_ready" && status !== "paused") return null;
  const failed = halt?.reason === "failed";
  const invalid = halt?.reason === "corrections";
  return (
    <div
      role={failed || invalid ? "alert" : "status"}
      className={`space-y-2.5 rounded-xl p-3.5 ${failed || invalid ? "bg-danger/8" : "bg-wash"}`}
    >
      <p>{halt ? t.say(halt.message) : status === "paused" ? t.chat.paused : t.chat.resultsReady}</p>
      <ErrorText error={resume.error} />
      <div className="flex gap-2">
        <Button tone="solid" disabled={resume.isPending} onClick={() => resume.mutate()}>
          {failed ? t.retry : invalid ? t.chat.fix : t.chat.continue}
        </Button>
        {failed && <Button onClick={() => settings.open()}>{t.settings.title}</Button>}
        {invalid && <Button onClick={onRewrite}>{t.chat.changeRequest}</Button>}
      </div>
    </div>
  );
}
