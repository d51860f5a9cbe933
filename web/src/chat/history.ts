import { useMutation, useQuery } from "@tanstack/react-query";
import { useEffect, useMemo, useState } from "react";
import { api, ok } from "../api/client";
import { useBoard, useBoardState } from "../board/context";
import { withThread } from "../board/events";
import { messageElement, showMessage, useSought } from "./anchors";

// A few screens, which draw within a frame or two.
const PAGE = 30;
const PAGE_WHEN_SEEKING = 200;

/** A conversation's latest messages, and the way back to earlier ones. */
export function useHistory(id: string, exists: boolean) {
  const { store } = useBoard();
  // The number of the first message shown; null at the beginning. Events also bring older ones, with gaps between.
  const [first, setFirst] = useState<number | null>();
  const known = useBoardState((state) => state.messages);
  const messages = useMemo(() => {
    const own = Object.values(known).filter((each) => each.conversation_id === id && each.number >= (first ?? 0));
    return own.sort((a, b) => a.number - b.number).slice(first === undefined ? -PAGE : 0);
  }, [known, id, first]);

  async function read(query: { length: number; before?: number }) {
    const params = { path: { conversation_id: id }, query };
    const thread = await ok(api.GET("/api/conversations/{conversation_id}", { params }));
    store.set(withThread(store.getState(), thread));
    setFirst((now) => (query.before || now === undefined ? thread.earlier : now));
    return thread.event_number;
  }
  // Reading again reaches back to an open card, whose quote may have expired.
  const sinceOpenCard = messages.toReversed().findIndex((each) => each.card?.state === "open") + 1;
  const latest = useQuery({
    queryKey: ["thread", id],
    queryFn: () => read({ length: PAGE + sinceOpenCard }),
    enabled: exists,
    gcTime: 0,
  });
  const { mutate, isPending, error } = useMutation({ mutationFn: read });
  const canGoBack = Boolean(first) && !isPending;

  const sought = useSought((state) => state.id);
  useEffect(() => {
    if (!sought || first === undefined || isPending) return;
    if (messageElement(sought)) showMessage(sought);
    else if (first && !error) mutate({ before: first, length: PAGE_WHEN_SEEKING });
    else useSought.setState({ id: undefined });
  }, [sought, first, isPending, error, mutate]);

  const goBack = () => first && canGoBack && mutate({ before: first, length: PAGE });
  return { messages, latest, first, earlier: { error, refetch: goBack, isPending } };
}
