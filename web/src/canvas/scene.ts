import type { Frame, NodeView } from "../api/schema";
import type { ById } from "../board/events";
import { shapeOf } from "../board/shapes";
import type { Draft } from "../board/view";
import { clamp, shifted } from "./geometry";

export type Item = { id: string; node: NodeView; frame: Frame };
/** A storyboard has too many edges to read. They are quiet: faint, and out of reach, until an end is selected. */
export type Edge = { id: string; source: Item; target: Item; isQuiet: boolean };
/** Items are in drawing order: groups first. */
export type Scene = { items: Item[]; byId: Map<string, Item>; edges: Edge[]; storyboards: Set<string> };

export const edgeId = (sourceId: string, targetId: string) => `${sourceId}>${targetId}`;

export const isGroup = ({ node }: Item) => node.kind === "group";

const scenes = new WeakMap<ById<NodeView>, Scene>();

/** The board laid out for drawing and pointing, once for each change. A scan of 5,000 items needs no index. */
export function sceneOf(nodes: ById<NodeView>): Scene {
  const known = scenes.get(nodes);
  if (known) return known;
  const all = Object.values(nodes).map((node) => ({ id: node.id, node, frame: shapeOf(node) }));
  const byId = new Map<string, Item>();
  for (const item of all) byId.set(item.id, item);
  const edges: Edge[] = [];
  for (const target of all) {
    for (const input of target.node.inputs) {
      const source = byId.get(input.node_id);
      const isQuiet = Boolean(source?.node.shot || target.node.shot);
      if (source) edges.push({ id: edgeId(source.id, target.id), source, target, isQuiet });
    }
  }
  const storyboards = new Set(all.flatMap(({ node }) => (node.shot && nodes[node.group_id] ? node.group_id : [])));
  const scene = { items: [...all.filter(isGroup), ...all.filter((item) => !isGroup(item))], byId, edges, storyboards };
  scenes.set(nodes, scene);
  return scene;
}

export const itemsOf = ({ byId }: Scene, ids: Iterable<string>) => [...ids].flatMap((id) => byId.get(id) ?? []);

/** Where an item is at this moment of a gesture. */
export function placeOf({ id, frame }: Pick<Item, "id" | "frame">, draft: Draft | null) {
  if (draft?.moving?.ids.has(id)) return shifted(frame, draft.moving.by);
  return draft?.resizing?.id === id ? draft.resizing.frame : frame;
}

/** In screen pixels. Labels keep their size until they would no longer fit between rows. */
export const labelSize = (zoom: number) => clamp(zoom * 30, 0, 12);
export const LEGIBLE = 7.5;
