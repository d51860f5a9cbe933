import type { Frame } from "../api/schema";

const WIDTH = 320;
const GAP = 56;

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

/** A frame centred on the point, moved right until it covers nothing. */
export function freeFrame(centre: { x: number; y: number }, aspect: number, taken: Frame[]): Frame {
  const height = Math.round(WIDTH / Math.min(Math.max(aspect, 0.25), 4));
  const y = Math.round(centre.y - height / 2);
  let x = Math.round(centre.x - WIDTH / 2);
  const row = taken.filter((other) => other.y < y + height && y < other.y + other.height);
  for (const other of row.sort((a, b) => a.x - b.x)) {
    if (other.x < x + WIDTH + GAP) x = Math.max(x, other.x + other.width + GAP);
  }
  return { x, y, width: WIDTH, height };
}
