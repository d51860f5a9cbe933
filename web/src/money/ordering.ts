import { useMutation } from "@tanstack/react-query";
import { api, at, newId, ok } from "../api/client";
import type { Wish } from "../api/schema";
import { type Board, useBoard } from "../board/context";
import { isAtWork } from "../board/store";
import { toastError } from "../ui/Toasts";

/** What is free starts at once, and the rest comes back on a cost card. */
export async function order({ canvasId, outbox }: Board, wishes: Wish[]) {
  await outbox.flush();
  const body = { id: newId(), wishes };
  await ok(api.POST("/api/canvases/{canvas_id}/runs", { ...at({ canvas_id: canvasId }), body }));
}

export function useOrder(onSuccess?: () => void) {
  const board = useBoard();
  const mutationFn = (ids: string[]) =>
    order(
      board,
      ids.map((node_id) => ({ node_id })),
    );
  return useMutation({ mutationFn, onSuccess, onError: toastError });
}

/** Orders what is out of date: all of it, or what follows from these nodes. */
export async function refresh({ canvasId, outbox }: Board, node_ids: string[], only_posters = false) {
  await outbox.flush();
  const body = { id: newId(), node_ids, only_posters };
  await ok(api.POST("/api/canvases/{canvas_id}/refresh", { ...at({ canvas_id: canvasId }), body }));
}

function postersAtRest({ store }: Board) {
  return new Promise<void>((resolve) => {
    const stop = store.subscribe(check);
    function check() {
      const { batches, nodes } = store.getState();
      if (batches.length || Object.values(nodes).some((node) => node.recipe.layout && isAtWork(node))) return;
      stop();
      resolve();
    }
    check();
  });
}

/** After an edit, sets the posters that it changed again. One that cannot be set stays out of date, and says why. */
export async function typeset(board: Board, editedId: string) {
  await board.outbox.flush();
  await postersAtRest(board);
  await refresh(board, [editedId], true).catch(() => {});
}
