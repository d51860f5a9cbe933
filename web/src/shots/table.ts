import { useMemo, useState } from "react";
import { api, at, newId, ok } from "../api/client";
import { useLive } from "../api/live";
import type { ShotRow } from "../api/schema";
import { update } from "../board/batches";
import { useBoard, useBoardState } from "../board/context";
import { addShot, nodesOf, reorder } from "./edits";

/** A group's shots, in the order that the user last gave them even before the server has it. */
export function useShots(groupId: string) {
  const board = useBoard();
  const revision = useBoardState((state) => state.event_number);
  const query = useLive(["shots", groupId], revision, () =>
    ok(api.GET("/api/nodes/{node_id}/shots", at({ node_id: groupId }))),
  );
  const [wanted, setWanted] = useState<string[]>();
  const saved = query.data?.rows;
  const ids = useMemo(() => wanted ?? saved?.map((row) => row.lead_id) ?? [], [wanted, saved]);
  const { refetch } = query;

  const actions = useMemo(() => {
    async function arrange(leadIds: string[], step?: string) {
      setWanted(leadIds);
      await reorder(board, groupId, leadIds, step);
      await refetch();
      setWanted((latest) => (latest === leadIds ? undefined : latest));
    }
    return {
      append: (more: string[]) => arrange([...ids, ...more]),
      move(id: string, to: number) {
        if (ids[to] && ids[to] !== id) arrange(ids.filter((each) => each !== id).toSpliced(to, 0, id));
      },
      add(place = ids.length) {
        const step = newId();
        const id = addShot(board, groupId, step);
        arrange(ids.toSpliced(place, 0, id), step);
        return id;
      },
      remove({ lead_id, node_ids }: ShotRow) {
        const step = newId();
        const doomed = nodesOf(node_ids, board.store.getState().nodes);
        board.outbox.commit(
          doomed.map((node) => update(node, { deleted: true })),
          step,
        );
        arrange(
          ids.filter((id) => id !== lead_id),
          step,
        );
      },
    };
  }, [board, groupId, ids, refetch]);

  return { query, actions, rows: ids.flatMap((id) => saved?.find((row) => row.lead_id === id) ?? []) };
}

export type Actions = ReturnType<typeof useShots>["actions"];
