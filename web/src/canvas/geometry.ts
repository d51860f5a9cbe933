import { GAP, WIDTH } from "../api/rules";
import type { Frame } from "../api/schema";
import type { Point, Viewport } from "../board/view";

export function bounds(frames: Frame[]): Frame {
  const x = Math.min(...frames.map((frame) => frame.x));
  const y = Math.min(...frames.map((frame) => frame.y));
  const right = Math.max(...frames.map((frame) => frame.x + frame.width));
  const bottom = Math.max(...frames.map((frame) => frame.y + frame.height));
  return { x, y, width: right - x, height: bottom - y };
}

export const contains = (outer: Frame, inner: Frame) =>
  inner.x >= outer.x &&
  inner.y >= outer.y &&
  inner.x + inner.width <= outer.x + outer.width &&
  inner.y + inner.height <= outer.y + outer.height;

/** The frame, moved right until it covers nothing. */
export function freeSpot({ x, y, width, height }: Frame, taken: Frame[]): Frame {
  const row = taken.filter((other) => other.y < y + height && y < other.y + other.height);
  for (const other of row.sort((a, b) => a.x - b.x)) {
    if (other.x < x + width + GAP) x = Math.max(x, other.x + other.width + GAP);
  }
  return { x, y, width, height };
}

export const heightFor = (aspect: number) => Math.round(WIDTH / clamp(aspect, 0.25, 4));

/** A new node's frame, centred on the point or as near as there is room. */
export function freeFrame(centre: Point, aspect: number, taken: Frame[]): Frame {
  const height = heightFor(aspect);
  return freeSpot(
    { x: Math.round(centre.x - WIDTH / 2), y: Math.round(centre.y - height / 2), width: WIDTH, height },
    taken,
  );
}

export const clamp = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most);

export const overlaps = (a: Frame, b: Frame) =>
  a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height;

export const holds = (frame: Frame, { x, y }: Point) => overlaps(frame, { x, y, width: 0, height: 0 });

export const middle = ({ x, y, width, height }: Frame) => ({ x: x + width / 2, y: y + height / 2 });

export const minus = (a: Point, b: Point) => ({ x: a.x - b.x, y: a.y - b.y });

export const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

export const shifted = (frame: Frame, by: Point) => ({ ...frame, x: frame.x + by.x, y: frame.y + by.y });

export const grown = ({ x, y, width, height }: Frame, by: number) => ({
  x: x - by,
  y: y - by,
  width: width + 2 * by,
  height: height + 2 * by,
});

export const between = (a: Point, b: Point) => bounds([a, b].map((point) => ({ ...point, width: 0, height: 0 })));

export const toBoard = (point: Point, { x, y, zoom }: Viewport) => ({
  x: (point.x - x) / zoom,
  y: (point.y - y) / zoom,
});

export const toScreen = (frame: Frame, { x, y, zoom }: Viewport) => ({
  x: frame.x * zoom + x,
  y: frame.y * zoom + y,
  width: frame.width * zoom,
  height: frame.height * zoom,
});

/** The part of the board that is on the screen. */
export const seenIn = ({ x, y, zoom, width, height }: Viewport & Frame) => ({
  x: -x / zoom,
  y: -y / zoom,
  width: width / zoom,
  height: height / zoom,
});

/** Where an edge comes in (-1) or goes out (1). */
export const portOf = ({ x, y, width, height }: Frame, side: number) => ({
  x: side > 0 ? x + width : x,
  y: y + height / 2,
});

/** The four points of an edge's cubic curve. */
export function curve(from: Point, to: Point): [Point, Point, Point, Point] {
  const reach = Math.max(Math.abs(to.x - from.x) / 2, Math.abs(to.y - from.y) / 6);
  return [from, { x: from.x + reach, y: from.y }, { x: to.x - reach, y: to.y }, to];
}

/** Which sides a resize moves: -1 is left or top, 1 is right or bottom, and 0 is neither. */
export type Grip = Point;

const LEAST = 60;
const MOST = 20_000;

export function resized(frame: Frame, grip: Grip, by: Point, aspect?: number): Frame {
  let width = clamp(frame.width + grip.x * by.x, LEAST, MOST);
  let height = clamp(frame.height + grip.y * by.y, LEAST, MOST);
  if (aspect) {
    width = Math.max(grip.x && width, grip.y && height * aspect, LEAST, LEAST * aspect);
    height = width / aspect;
  }
  [width, height] = [Math.round(width), Math.round(height)];
  const x = grip.x < 0 ? frame.x + frame.width - width : frame.x;
  return { x, y: grip.y < 0 ? frame.y + frame.height - height : frame.y, width, height };
}
