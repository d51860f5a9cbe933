import { useMutation } from "@tanstack/react-query";
import { api, at, ok } from "../api/client";
import { refetch } from "../api/queries";
import type { Answers, Wish } from "../api/schema";
import { useBoard } from "../board/context";

/** One decision at a time, sent after any edit that is still on its way, since that may void what is shown. */
export function useIntent(onError: () => void) {
  const { outbox } = useBoard();
  const { mutate, error, isPending, isSuccess } = useMutation({
    mutationFn: (request: () => Promise<unknown>) => outbox.flush().then(request),
    onError,
  });
  // `isTaken` stays true after the answer, until the event that closes the card.
  return { send: mutate, error, isTaken: isPending || isSuccess };
}

export function useDecision(card_id: string) {
  const { approvedHere } = useBoard();
  const { send, ...intent } = useIntent(() => refetch("thread"));
  const card = at({ card_id });
  return {
    ...intent,
    approve() {
      approvedHere.add(card_id);
      send(() => ok(api.POST("/api/cards/{card_id}/approve", card)));
    },
    decline: (changes = "") => send(() => ok(api.POST("/api/cards/{card_id}/decline", { ...card, body: { changes } }))),
    answer: (body: Answers) => send(() => ok(api.POST("/api/cards/{card_id}/answer", { ...card, body }))),
    requote: (wishes?: Wish[]) =>
      send(() => ok(api.POST("/api/cards/{card_id}/requote", { ...card, body: { wishes } }))),
  };
}
