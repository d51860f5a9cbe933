import { newId } from "../api/client";
import { GAP } from "../api/rules";
import type { Frame } from "../api/schema";
import type { Board } from "../board/context";
import { withMembers } from "../board/store";
import type { Point } from "../board/view";
import { recall, remember } from "../ui/storage";
import { cameraOf } from "./camera";
import { type Copy, copyOf, creations } from "./copies";
import { framesOf, select } from "./edits";
import { bounds, distance, freeSpot, middle, minus, shifted } from "./geometry";
import { groupAt } from "./groups";
import { isGroup, sceneOf } from "./scene";

const TYPE = "application/x-greenlight-nodes-1";

function selectedCopies({ store }: Board) {
  const { nodes, selection } = store.getState();
  return withMembers(nodes, selection).map(copyOf);
}

/** Fills the data of a copy event, which works over plain HTTP too. */
export function copyTo(board: Board, data: DataTransfer) {
  const copies = selectedCopies(board);
  if (!copies.length) return false;
  data.setData(TYPE, JSON.stringify(copies));
  data.setData("text/plain", copies.map(({ text, recipe, title }) => text || recipe.prompt || title).join("\n\n"));
  remember("copied", copies);
  return true;
}

export const copiesIn = (data: DataTransfer): Copy[] => JSON.parse(data.getData(TYPE) || "[]");

/** A menu cannot read the clipboard, so it pastes what any tab copied last. */
export const lastCopied = () => recall<Copy[]>("copied") ?? [];

function place(board: Board, copies: Copy[], offset: (whole: Frame) => Point) {
  if (!copies.length) return;
  const { nodes } = board.store.getState();
  const groups = sceneOf(nodes).items.filter(isGroup);
  const whole = bounds(copies.map((copy) => copy.frame));
  const by = offset(whole);
  const made = creations(copies, { by, nodes, newId, groupFor: (frame) => groupAt(groups, middle(frame)) });
  board.outbox.commit(made);
  select(
    board,
    made.map((each) => each.node_id),
  );
  cameraOf(board).reveal(shifted(whole, by), framesOf(board));
}

export function paste(board: Board, copies: Copy[], at: Point) {
  place(board, copies, (whole) => {
    const { x, y } = minus(at, middle(whole));
    const by = { x: Math.round(x), y: Math.round(y) };
    // Pasting again at one spot must not hide the last copy.
    const frames = framesOf(board);
    const first = copies[0]?.frame ?? whole;
    while (frames.some((frame) => distance(frame, shifted(first, by)) < 2)) {
      by.x += GAP / 2;
      by.y += GAP / 2;
    }
    return by;
  });
}

export function duplicate(board: Board) {
  const { items } = sceneOf(board.store.getState().nodes);
  const copies = selectedCopies(board);
  const own = new Set(copies.map((copy) => copy.group_id));
  const taken = items
    .filter(({ id }) => !own.has(id) || copies.some((copy) => copy.id === id))
    .map((item) => item.frame);
  place(board, copies, (whole) => {
    const beside = minus(freeSpot(whole, taken), whole);
    // In a long row, the next free spot is too far away to be seen as a duplicate.
    return beside.x > 3 * (whole.width + GAP) ? { x: GAP / 2, y: GAP / 2 } : beside;
  });
}
