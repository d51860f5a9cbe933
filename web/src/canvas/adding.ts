import { newId } from "../api/client";
import { GAP, WIDTH } from "../api/rules";
import type { AssetView } from "../api/schema";
import type { Board } from "../board/context";
import type { Point } from "../board/view";
import { cameraOf } from "./camera";
import { framesOf, isWrittenIn, type NewNode, nodeFor } from "./edits";
import { freeFrame, heightFor, middle } from "./geometry";
import { groupAt } from "./groups";
import { isGroup, sceneOf } from "./scene";

export function addNode(board: Board, { aspect, ...node }: NewNode, at?: Point, step?: string) {
  const camera = cameraOf(board);
  const { items } = sceneOf(board.store.getState().nodes);
  // Only a node that is put on a group by hand goes into it.
  const taken = items.filter((item) => !(at && isGroup(item))).map((item) => item.frame);
  const frame = freeFrame(at ?? camera.centre(), aspect, taken);
  const id = newId();
  const fields = { ...node.fields, frame, group_id: groupAt(items.filter(isGroup), middle(frame)) };
  board.outbox.commit([{ op: "create", node_id: id, ...node, fields }], step);
  // A blank media node opens the inspector, which needs room beside it.
  camera.reveal(!isWrittenIn(node) && !node.asset_id ? { ...frame, width: frame.width * 2.4 } : frame, framesOf(board));
  return { id, frame };
}

/** Returns the function that adds each of `count` files as it arrives, in rows that make a rough square. */
export function gridFor(board: Board, count: number, start = cameraOf(board).centre()) {
  const columns = Math.max(3, Math.ceil(Math.sqrt(count)));
  const step = newId();
  let [placed, bottom] = [0, -Infinity];
  let top: number | undefined;
  return (asset: AssetView) => {
    const node = nodeFor(asset);
    const column = placed++ % columns;
    const half = heightFor(node.aspect) / 2;
    if (!column && top !== undefined) top = bottom + GAP;
    top ??= Math.round(start.y - half);
    const { frame } = addNode(board, node, { x: start.x + column * (WIDTH + GAP), y: top + half }, step);
    bottom = Math.max(bottom, frame.y + frame.height);
  };
}
