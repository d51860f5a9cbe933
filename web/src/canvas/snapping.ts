import type { Frame } from "../api/schema";
import type { Point } from "../board/view";
import { bounds, shifted } from "./geometry";

const SIZE = { x: "width", y: "height" } as const;
type Axis = keyof Point;

const marks = (frame: Frame, axis: Axis) => [0, 0.5, 1].map((part) => frame[axis] + frame[SIZE[axis]] * part);

function pull(frame: Frame, others: Frame[], axis: Axis, reach: number) {
  let best = Infinity;
  const own = marks(frame, axis);
  for (const theirs of others.flatMap((other) => marks(other, axis))) {
    for (const mark of own) if (Math.abs(theirs - mark) < Math.abs(best)) best = theirs - mark;
  }
  return Math.abs(best) <= reach ? best : 0;
}

function guidesFor(frame: Frame, others: Frame[], axis: Axis) {
  const lines = [...new Set(marks(frame, axis))].flatMap((mark) => {
    const level = others.filter((other) => marks(other, axis).some((theirs) => Math.abs(theirs - mark) < 0.01));
    return level.length ? { ...bounds([frame, ...level]), [axis]: mark, [SIZE[axis]]: 0 } : [];
  });
  // Between two sides that line up, the middle goes without saying.
  return lines.length === 3 ? lines.toSpliced(1, 1) : lines;
}

/** The smallest shift within `reach` that lines a side or the middle up with another frame's, and lines to show it. */
export function snap(frame: Frame, others: Frame[], reach: number) {
  const by = { x: pull(frame, others, "x", reach), y: pull(frame, others, "y", reach) };
  const snapped = shifted(frame, by);
  return { by, guides: [...guidesFor(snapped, others, "x"), ...guidesFor(snapped, others, "y")] };
}
