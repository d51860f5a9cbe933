import { createStore } from "zustand";
import type { BoardView, NodeView } from "../api/schema";
import { type Batch, overlay } from "./batches";
import { type ById, fromBoard, type Known } from "./events";

export type BoardState = Known & {
  batches: Batch[];
  /** What the page shows: the saved nodes under this tab's batches. */
  nodes: ById<NodeView>;
  sendingFails: boolean;
  disconnected: boolean;
  /** Ids of the selected nodes and edges. */
  selection: ReadonlySet<string>;
  /** The node whose text is being edited in place. */
  writingIn: string | null;
  /** The wait that this page is continuing by itself. */
  continuing: string | null;
};

export type BoardStore = ReturnType<typeof createBoardStore>;

export function createBoardStore(view: BoardView) {
  const known = fromBoard(view);
  const store = createStore<BoardState>(() => ({
    ...known,
    batches: [],
    nodes: known.savedNodes,
    sendingFails: false,
    disconnected: false,
    selection: new Set(),
    writingIn: null,
    continuing: null,
  }));

  /** The one way to write, so that `nodes` always follows from the rest. */
  function set(changes: Partial<BoardState>) {
    const before = store.getState();
    const next = { ...before, ...changes };
    if (next.savedNodes !== before.savedNodes || next.batches !== before.batches) {
      next.batches = next.batches.filter(({ savedAs = Infinity }) => savedAs > next.event_number);
      next.nodes = overlay(next.savedNodes, next.batches);
    }
    store.setState(next);
  }

  return { ...store, set };
}

export const selectedNodes = ({ selection, nodes }: BoardState) => [...selection].flatMap((id) => nodes[id] ?? []);

export function inspectedNode(state: BoardState) {
  const [node, another] = selectedNodes(state);
  return node?.kind !== "text" && !another ? node : undefined;
}
