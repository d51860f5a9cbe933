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

/** These nodes, and the members of the groups among them. */
export function withMembers(nodes: ById<NodeView>, ids: ReadonlySet<string>) {
  const named = [...ids].flatMap((id) => nodes[id] ?? []);
  if (!named.some((node) => node.kind === "group")) return named;
  return Object.values(nodes).filter((node) => ids.has(node.id) || (ids.has(node.group_id) && nodes[node.group_id]));
}

/** A selected group stands for its members. */
export const selectedNodes = ({ selection, nodes }: BoardState) =>
  withMembers(nodes, selection).filter((node) => node.kind !== "group");

export const isMedia = ({ kind }: Pick<NodeView, "kind">) => kind === "image" || kind === "video" || kind === "audio";

export const isAtWork = ({ state }: NodeView) => state === "queued" || state === "making";

export function inspectedNode({ selection, nodes }: BoardState) {
  const [node, another] = [...selection].flatMap((id) => nodes[id] ?? []);
  return node && (isMedia(node) || node.kind === "subject") && !another ? node : undefined;
}
