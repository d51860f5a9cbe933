import type { Board } from "../../board/context";
import { aspectOf } from "../../board/shapes";
import { withMembers } from "../../board/store";
import type { Draft, Point } from "../../board/view";
import { cameraOf } from "../camera";
import { connect, select } from "../edits";
import {
  between,
  bounds,
  contains,
  distance,
  type Grip,
  grown,
  holds,
  middle,
  minus,
  overlaps,
  portOf,
  resized,
  shifted,
} from "../geometry";
import { groupAt, moves, resizes } from "../groups";
import { type Item, isGroup, itemsOf, sceneOf } from "../scene";
import { snap } from "../snapping";

/** `move` turns the pointer's place on the board into a draft, and `end` saves the last one. */
export type Gesture = { move: (to: Point, keys: MouseEvent) => Draft; end?: (draft: Draft) => void };

const SNAP_PIXELS = 6;
// With more to line up with, everything would stick everywhere.
const NEIGHBOURS = 24;

const sceneNow = ({ store }: Board) => sceneOf(store.getState().nodes);

function snapper(board: Board, own: ReadonlySet<string>) {
  return (frame: Item["frame"], keys: MouseEvent) => {
    if (keys.ctrlKey || keys.metaKey) return { by: { x: 0, y: 0 }, guides: [] };
    const seen = cameraOf(board).seen();
    const nearest = sceneNow(board)
      .items.filter((item) => overlaps(seen, item.frame) && !own.has(item.id))
      .map((item) => ({ frame: item.frame, away: distance(middle(item.frame), middle(frame)) }))
      .sort((a, b) => a.away - b.away)
      .slice(0, NEIGHBOURS);
    return snap(
      frame,
      nearest.map((each) => each.frame),
      SNAP_PIXELS / board.view.getState().zoom,
    );
  };
}

export function moving(board: Board, held: Item, start: Point): Gesture {
  const { nodes, selection } = board.store.getState();
  const ids = new Set(withMembers(nodes, selection).map(({ id }) => id));
  const scene = sceneOf(nodes);
  const whole = bounds(itemsOf(scene, ids).map((item) => item.frame));
  const groups = isGroup(held) ? [] : scene.items.filter((item) => isGroup(item) && !ids.has(item.id));
  const snapped = snapper(board, ids);
  return {
    move(to, keys) {
      const free = { x: Math.round(to.x - start.x), y: Math.round(to.y - start.y) };
      const locked = keys.shiftKey && (Math.abs(free.x) > Math.abs(free.y) ? "y" : "x");
      if (locked) free[locked] = 0;
      const { by: pull, guides } = snapped(shifted(whole, free), keys);
      if (locked) pull[locked] = 0;
      const by = { x: free.x + pull.x, y: free.y + pull.y };
      return { moving: { ids, by }, guides, over: groupAt(groups, middle(shifted(held.frame, by))) };
    },
    end({ moving }) {
      if (moving?.by.x || moving?.by.y) board.outbox.commit(moves(sceneNow(board), ids, moving.by));
    },
  };
}

export function resizing(board: Board, item: Item, grip: Grip, start: Point): Gesture {
  const { id, frame } = item;
  const snapped = snapper(board, new Set([id]));
  const corner = { x: frame.x + (grip.x > 0 ? frame.width : 0), y: frame.y + (grip.y > 0 ? frame.height : 0) };
  return {
    move(to, keys) {
      const aspect = aspectOf(item.node) ?? (keys.shiftKey ? frame.width / frame.height : undefined);
      const free = minus(to, start);
      const { by, guides } = snapped(shifted({ ...corner, width: 0, height: 0 }, free), keys);
      const next = resized(frame, grip, { x: free.x + by.x, y: free.y + by.y }, aspect);
      const isKept = (line: Item["frame"]) => {
        const [axis, size] = line.width ? (["y", "height"] as const) : (["x", "width"] as const);
        return grip[axis] && Math.abs(next[axis] + (grip[axis] > 0 ? next[size] : 0) - line[axis]) < 1;
      };
      return { resizing: { id, frame: next }, guides: guides.filter(isKept) };
    },
    end({ resizing }) {
      const scene = sceneNow(board);
      const now = scene.byId.get(id);
      if (now && resizing) board.outbox.commit(resizes(scene, now, resizing.frame));
    },
  };
}

export function wiring(board: Board, { id, frame }: Item, side: number): Gesture {
  return {
    move(to) {
      const reach = 16 / board.view.getState().zoom;
      const over = sceneNow(board).items.findLast(
        (item) => holds(grown(item.frame, reach), to) && item.id !== id && !isGroup(item),
      );
      const [own, other] = [portOf(frame, side), over ? portOf(over.frame, -side) : to];
      return { wire: side > 0 ? [own, other] : [other, own], over: over?.id };
    },
    end({ over }) {
      if (over) connect(board, side > 0 ? id : over, side > 0 ? over : id);
    },
  };
}

/** A node is caught by a touch, and a group only when it is surrounded. */
export function boxing(board: Board, start: Point): Gesture {
  const before = board.store.getState().selection;
  return {
    move(to) {
      const box = between(start, to);
      const caught = sceneNow(board).items.filter((item) => (isGroup(item) ? contains : overlaps)(box, item.frame));
      const ids = new Set([...before, ...caught.map(({ id }) => id)]);
      const { selection } = board.store.getState();
      if (ids.size !== selection.size || [...ids].some((id) => !selection.has(id))) select(board, ids);
      return { box };
    },
  };
}
