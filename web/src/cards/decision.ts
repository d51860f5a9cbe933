import { useMutation } from "@tanstack/react-query";
import { api, at, ok } from "../api/client";
import { refetch } from "../api/queries";
import type { Answers } from "../api/schema";
import { useBoard } from "../board/context";

export function useDecision(card_id: string) {
  const { outbox, approvedHere } = useBoard();
  const card = at({ card_id });
  const { mutate, error, isPending, isSuccess } = useMutation({
    async mutationFn(send: () => Promise<unknown>) {
      // An edit that is still on its way may void what the card shows.
      await outbox.flush();
      await send();
    },
    onError: () => refetch("thread"),
  });
  return {
    error,
    /** Stays true after the answer, until the event that closes the card. */
    isTaken: isPending || isSuccess,
    approve() {
      approvedHere.add(card_id);
      mutate(() => ok(api.POST("/api/cards/{card_id}/approve", card)));
    },
    decline: (changes = "") =>
      mutate(() => ok(api.POST("/api/cards/{card_id}/decline", { ...card, body: { changes } }))),
    answer: (body: Answers) => mutate(() => ok(api.POST("/api/cards/{card_id}/answer", { ...card, body }))),
    requote: () => mutate(() => ok(api.POST("/api/cards/{card_id}/requote", { ...card, body: {} }))),
  };
}
