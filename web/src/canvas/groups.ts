import { newId } from "../api/client";
import type { Frame } from "../api/schema";
import { update } from "../board/batches";
import type { Board } from "../board/context";
import { selectedNodes } from "../board/store";
import type { Point } from "../board/view";
import { select } from "./edits";
import { bounds, contains, grown, holds, middle, shifted } from "./geometry";
import { type Item, isGroup, itemsOf, type Scene, sceneOf } from "./scene";

// Room for the titles of the top row.
const PADDING = 48;

export const groupAt = (groups: Item[], point: Point) => groups.findLast(({ frame }) => holds(frame, point))?.id ?? "";

/** A node that moves without its group joins the group that it lands on, or leaves its own. */
export function moves(scene: Scene, ids: ReadonlySet<string>, by: Point) {
  const groups = scene.items.filter((item) => isGroup(item) && !ids.has(item.id));
  return itemsOf(scene, ids).map((item) => {
    const { node } = item;
    const stays = isGroup(item) || ids.has(node.group_id);
    const group_id = stays ? node.group_id : groupAt(groups, middle(shifted(item.frame, by)));
    return update(node, { frame: shifted(node.frame, by), ...(group_id !== node.group_id && { group_id }) });
  });
}

/** A resized group takes in the loose nodes that it now surrounds, and lets go of those that it has left. */
export function resizes(scene: Scene, item: Item, frame: Frame) {
  const others = isGroup(item) ? scene.items.filter((other) => !isGroup(other)) : [];
  const changes = others.flatMap(({ node, frame: place }) => {
    if (node.group_id === item.id) return holds(frame, middle(place)) ? [] : update(node, { group_id: "" });
    return !scene.byId.has(node.group_id) && contains(frame, place) ? update(node, { group_id: item.id }) : [];
  });
  return [update(item.node, { frame }), ...changes];
}

/** Groups do not nest, so one that loses all its members to the new group goes. */
export function group(board: Board) {
  const state = board.store.getState();
  const scene = sceneOf(state.nodes);
  const ids = new Set(selectedNodes(state).map(({ id }) => id));
  const members = itemsOf(scene, ids);
  const kept = new Set(scene.items.filter(({ id }) => !ids.has(id)).map(({ node }) => node.group_id));
  const emptied = itemsOf(scene, new Set(members.map(({ node }) => node.group_id))).filter(({ id }) => !kept.has(id));
  const group_id = newId();
  const frame = grown(bounds(members.map((member) => member.frame)), PADDING);
  board.outbox.commit([
    { op: "create", node_id: group_id, kind: "group", fields: { frame } },
    ...members.map(({ node }) => update(node, { group_id })),
    ...emptied.map(({ node }) => update(node, { deleted: true })),
  ]);
  select(board, [group_id]);
}

export function selectMembers(board: Board) {
  select(
    board,
    selectedNodes(board.store.getState()).map(({ id }) => id),
  );
}

export function ungroup(board: Board) {
  const { nodes, selection } = board.store.getState();
  const groups = itemsOf(sceneOf(nodes), selection).filter(isGroup);
  selectMembers(board);
  board.outbox.commit(groups.map(({ node }) => update(node, { deleted: true })));
}
