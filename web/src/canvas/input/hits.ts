import type { Point } from "../../board/view";
import { between, curve, distance, type Grip, grown, holds, portOf } from "../geometry";
import { type Edge, type Item, isGroup, itemsOf, LEGIBLE, labelSize, type Scene } from "../scene";

export type Hit =
  | { part: "body" | "title"; id: string; item: Item }
  | { part: "port"; id: string; item: Item; side: number }
  | { part: "grip"; id: string; item: Item; grip: Grip }
  | { part: "edge"; id: string };

// In screen pixels.
const REACH = 6;
const PORT_REACH = 11;
/** On a node smaller than this, grips and ports would leave nothing to drag it by. */
export const ROOMY = 56;

function gripAt({ frame }: Item, point: Point, reach: number): Grip | undefined {
  const side = (at: number, size: number) => (Math.abs(at) <= reach ? -1 : Math.abs(at - size) <= reach ? 1 : 0);
  const grip = { x: side(point.x - frame.x, frame.width), y: side(point.y - frame.y, frame.height) };
  return (grip.x || grip.y) && holds(grown(frame, reach), point) ? grip : undefined;
}

function touches({ source, target }: Edge, point: Point, reach: number) {
  const [a, b, c, d] = curve(portOf(source.frame, 1), portOf(target.frame, -1));
  if (!holds(grown(between(a, d), b.x - a.x + reach), point)) return false;
  const steps = Math.min(Math.ceil((2 * distance(a, d)) / reach), 1000);
  for (let step = 0; step <= steps; step++) {
    const [t, u] = [step / steps, 1 - step / steps];
    const along = (k: keyof Point) => u ** 3 * a[k] + 3 * u * t * (u * b[k] + t * c[k]) + t ** 3 * d[k];
    if (distance({ x: along("x"), y: along("y") }, point) <= reach) return true;
  }
  return false;
}

/** What is under a point of the board. It asks no element, so the near and the far view answer alike. */
export function hitAt(scene: Scene, point: Point, zoom: number, selection: ReadonlySet<string>): Hit | undefined {
  const around = scene.items.filter(({ frame }) => holds(grown(frame, 24 / zoom), point)).reverse();
  const nodes = around.filter((item) => !isGroup(item));
  const isRoomy = ({ frame }: Item) => Math.max(frame.width, frame.height) * zoom >= ROOMY;
  const body = nodes.find(({ frame }) => holds(frame, point));
  for (const item of (body ? [body] : nodes).filter(isRoomy)) {
    const side = [1, -1].find((each) => distance(portOf(item.frame, each), point) <= PORT_REACH / zoom);
    if (side) return { part: "port", id: item.id, item, side };
  }
  const [alone] = selection.size === 1 ? itemsOf(scene, selection) : [];
  const grip = alone && isRoomy(alone) && gripAt(alone, point, REACH / zoom);
  if (alone && grip) return { part: "grip", id: alone.id, item: alone, grip };
  if (body) return { part: "body", id: body.id, item: body };
  const titled = around.find((item) => {
    const size = isGroup(item) ? 12 : labelSize(zoom);
    const height = (size * 1.8) / zoom;
    return size >= LEGIBLE && holds({ ...item.frame, y: item.frame.y - height, height }, point);
  });
  if (titled) return { part: "title", id: titled.id, item: titled };
  const isInReach = ({ id, source, target, isQuiet }: Edge) =>
    !isQuiet || [id, source.id, target.id].some((each) => selection.has(each));
  const edge =
    labelSize(zoom) >= LEGIBLE && scene.edges.find((each) => isInReach(each) && touches(each, point, REACH / zoom));
  if (edge) return { part: "edge", id: edge.id };
  const group = around.find(({ frame }) => holds(frame, point));
  return group && { part: "body", id: group.id, item: group };
}

export function cursorFor(hit?: Hit) {
  if (hit?.part !== "grip") return hit?.part === "port" ? "crosshair" : hit?.part === "edge" ? "pointer" : "";
  const { x, y } = hit.grip;
  return `${!y ? "ew" : !x ? "ns" : x === y ? "nwse" : "nesw"}-resize`;
}
