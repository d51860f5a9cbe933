import { useQuery } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { api, at, ok } from "../api/client";
import { useStudio } from "../api/queries";
import type { ConversationView } from "../api/schema";
import { useBoard, useBoardState } from "../board/context";
import { withThread } from "../board/events";
import { useT } from "../i18n";
import { Button } from "../ui/Button";
import { Notice, Pending } from "../ui/feedback";
import { messageElement } from "./anchors";
import type { Draft } from "./draft";
import { Message } from "./Message";
import { Standing } from "./Standing";

export function Thread({ id, conversation, draft }: { id: string; conversation?: ConversationView; draft: Draft }) {
  const t = useT();
  const { store } = useBoard();
  const history = useQuery({
    queryKey: ["thread", id],
    async queryFn() {
      const thread = await ok(api.GET("/api/conversations/{conversation_id}", at({ conversation_id: id })));
      store.set(withThread(store.getState(), thread));
      return thread.event_number;
    },
    enabled: Boolean(conversation),
    gcTime: 0,
  });
  const messages = useBoardState((state) =>
    Object.values(state.messages)
      .filter((message) => message.conversation_id === id)
      .sort((a, b) => a.number - b.number),
  );

  const scroller = useRef<HTMLDivElement>(null);
  const lastSaid = messages.findLast((message) => message.author === "user")?.id;
  const openCard = messages.find((message) => message.card?.state === "open")?.id;
  useEffect(() => {
    if (lastSaid || !openCard) scroller.current?.scrollTo({ top: 0 });
  }, [lastSaid, openCard]);
  // A tall card is read from its top.
  useEffect(() => {
    messageElement(openCard)?.scrollIntoView();
  }, [openCard]);

  // A reversed column keeps its end in view as it grows, until the user scrolls away.
  return (
    <div ref={scroller} className="relative flex min-h-0 flex-1 flex-col-reverse overflow-y-auto">
      {conversation && messages.length ? (
        <div role="log" aria-label={t.chat.messages} className="mb-auto flex flex-col gap-4 px-3 py-4">
          {history.isError && !history.data && <Pending query={history} />}
          {messages.map((message) => (
            <Message key={message.id} message={message} />
          ))}
          <Standing conversation={conversation} onRewrite={() => draft.input.current?.focus()} />
        </div>
      ) : conversation && !history.isSuccess ? (
        <Pending query={history} />
      ) : (
        <Welcome draft={draft} />
      )}
    </div>
  );
}

function Welcome({ draft }: { draft: Draft }) {
  const { chat: t } = useT();
  const guided = useStudio()?.guided;
  function fillIn() {
    draft.write(t.template);
    draft.input.current?.focus();
  }
  return (
    <Notice title={t.empty} text={guided ? t.guidedHint : t.emptyHint}>
      {guided && (
        <>
          <p className="w-60 rounded-xl bg-wash px-4 py-3 text-left whitespace-pre-line">{t.template}</p>
          <Button className="mt-2" disabled={draft.text !== ""} onClick={fillIn}>
            {t.useTemplate}
          </Button>
        </>
      )}
    </Notice>
  );
}
