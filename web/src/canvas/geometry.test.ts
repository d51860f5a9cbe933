import { expect, test } from "vitest";
import { freeSpot, resized } from "./geometry";
import { snap } from "./snapping";

const frame = { x: 0, y: 0, width: 300, height: 200 };

test("a resize holds the opposite corner, and a shape if it is given one", () => {
  expect(resized(frame, { x: 1, y: 0 }, { x: 50, y: 90 })).toEqual({ ...frame, width: 350 });
  expect(resized(frame, { x: -1, y: -1 }, { x: -150, y: 0 }, 1.5)).toEqual({
    x: -150,
    y: -100,
    width: 450,
    height: 300,
  });
  expect(resized(frame, { x: 1, y: 1 }, { x: -900, y: -900 }, 1.5)).toEqual({ ...frame, width: 90, height: 60 });
});

test("a free spot is past everything in its row", () => {
  expect(freeSpot(frame, [{ ...frame, x: 356 }, frame, { ...frame, x: 712, y: 200 }]).x).toBe(712);
});

test("a frame snaps only within reach, and its guide spans both frames", () => {
  const { by, guides } = snap({ x: 500, y: 4, width: 50, height: 50 }, [frame], 6);
  expect(by).toEqual({ x: 0, y: -4 });
  expect(guides).toEqual([{ x: 0, y: 0, width: 550, height: 0 }]);
  expect(snap({ x: 500, y: 7, width: 50, height: 50 }, [frame], 6)).toEqual({ by: { x: 0, y: 0 }, guides: [] });
});
