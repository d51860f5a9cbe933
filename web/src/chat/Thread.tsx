import { ArrowDown } from "lucide-react";
import { memo, useEffect, useEffectEvent, useMemo, useRef, useState } from "react";
import { useStudio } from "../api/queries";
import type { ConversationView, MessageView } from "../api/schema";
import { useT } from "../i18n";
import { Button, IconButton } from "../ui/Button";
import { Notice, Pending } from "../ui/feedback";
import { messageElement } from "./anchors";
import { type Draft, DraftContext } from "./draft";
import { useHistory } from "./history";
import { Message } from "./Message";
import { Standing } from "./Standing";

// Earlier messages are asked for this far before they would come into view.
const AHEAD_PIXELS = 1200;
const AWAY_PIXELS = 600;

export function Thread({ id, conversation, draft }: { id: string; conversation?: ConversationView; draft: Draft }) {
  const t = useT();
  const { messages, latest, first, earlier } = useHistory(id, Boolean(conversation));
  const scroller = useRef<HTMLDivElement>(null);
  const [isAway, setAway] = useState(false);

  const lastSaid = messages.at(-1)?.author === "user" && messages.at(-1)?.id;
  useEffect(() => {
    if (lastSaid) scroller.current?.scrollTo({ top: 0 });
  }, [lastSaid]);
  const openCard = conversation?.open_card_id;
  // Talk approves nothing, so it brings the open card forward.
  const ordered = useMemo(
    () => messages.toSorted((a, b) => Number(a.id === openCard) - Number(b.id === openCard)),
    [messages, openCard],
  );
  const isCardRecent = first !== undefined && messages.slice(-3).some((message) => message.id === openCard);
  const lead = openCard && (wordsBefore(ordered)?.id ?? openCard);
  // A tall card is read from the words that lead to it, and what follows a decision from the end.
  useEffect(() => {
    if (isCardRecent) messageElement(lead)?.scrollIntoView();
    else if (!lead) scroller.current?.scrollTo({ top: 0 });
  }, [lead, isCardRecent]);

  function look() {
    if (!scroller.current) return;
    const { scrollTop, scrollHeight, clientHeight } = scroller.current;
    setAway(scrollTop < -AWAY_PIXELS);
    if (scrollHeight + scrollTop - clientHeight < AHEAD_PIXELS && !earlier.error) earlier.refetch();
  }
  const lookAgain = useEffectEvent(look);
  useEffect(() => {
    if (first && !earlier.isPending) lookAgain();
  }, [first, earlier.isPending]);

  // A reversed column is measured from its end: that stays in view as it grows, and nothing added above moves it.
  return (
    <div className="relative flex min-h-0 flex-1 flex-col">
      <div
        ref={scroller}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls by keyboard
        tabIndex={0}
        className="relative flex min-h-0 flex-1 flex-col-reverse overflow-y-auto -outline-offset-2"
        onScroll={look}
      >
        {conversation && messages.length ? (
          <div
            role="log"
            aria-label={t.chat.messages}
            aria-busy={earlier.isPending}
            className="mb-auto space-y-4 px-3 py-4"
          >
            {/* The browser must hold a message still, not this, which stays at the top. */}
            {Boolean(first) && (
              <div className="flex [overflow-anchor:none]">
                <Pending query={earlier} />
              </div>
            )}
            {latest.isError && !latest.data && <Pending query={latest} />}
            <DraftContext value={draft}>
              <Messages messages={ordered} />
            </DraftContext>
            <Standing conversation={conversation} onRewrite={() => draft.input.current?.focus()} />
          </div>
        ) : conversation && !latest.isSuccess ? (
          <Pending query={latest} />
        ) : (
          <Welcome draft={draft} />
        )}
      </div>
      {isAway && !openCard && (
        <IconButton
          icon={ArrowDown}
          tone="plain"
          label={t.chat.toLatest}
          className="absolute bottom-3 self-center rounded-full! shadow-float hover:bg-raised!"
          onClick={() => scroller.current?.scrollTo({ top: 0 })}
        />
      )}
    </div>
  );
}

/** What the agent last said before the final message, unless the user has spoken or decided since. */
function wordsBefore(messages: MessageView[]) {
  const last = messages
    .slice(0, -1)
    .findLast(({ author, text, card }) => (card ? card.state !== "automatic" : text || author === "user"));
  return last?.author === "agent" && !last.card ? last : undefined;
}

const Messages = memo(({ messages }: { messages: MessageView[] }) => (
  // A box of their own keeps a growing reply from laying them out again.
  <div className="flow-root space-y-4">
    {messages.map((message) => (
      <Message key={message.id} message={message} />
    ))}
  </div>
));

function Welcome({ draft }: { draft: Draft }) {
  const { chat: t } = useT();
  const guided = useStudio()?.guided;
  function fillIn(words: string) {
    draft.write(words);
    draft.input.current?.focus();
  }
  return (
    <Notice title={t.empty} text={guided ? t.guidedHint : t.emptyHint}>
      {guided === false &&
        t.ideas.map((idea) => (
          <Button key={idea} className="w-full font-normal!" disabled={draft.text !== ""} onClick={() => fillIn(idea)}>
            {idea}
          </Button>
        ))}
      {guided && (
        <>
          <p className="w-60 rounded-xl bg-wash px-4 py-3 text-left whitespace-pre-line">{t.template}</p>
          <Button className="mt-2" disabled={draft.text !== ""} onClick={() => fillIn(t.template)}>
            {t.useTemplate}
          </Button>
        </>
      )}
    </Notice>
  );
}
