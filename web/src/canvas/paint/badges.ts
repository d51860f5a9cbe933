import type { Palette } from "./palette";

const RING = "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0";

/** Each state has its own shape, on a grid of 24, so that none is told by colour alone. */
export const MARKS = {
  unconfigured: { tone: "muted", path: "M12 6v12M6 12h12" },
  ready: { tone: "ink", path: "M12 3l2.4 6.6L21 12l-6.6 2.4L12 21l-2.4-6.6L3 12l6.6-2.4z" },
  queued: { tone: "ink", path: `${RING}M12 7v5l3 2` },
  making: { tone: "ink", path: "M21 12a9 9 0 1 1-6-8.5" },
  failed: { tone: "danger", path: `${RING}M12 7.5v5M12 16.2v.1` },
  unknown: { tone: "caution", path: `${RING}M9.5 9.5a2.5 2.5 0 1 1 3.5 2.3q-1 .5-1 1.4M12 16.5v.1` },
  undelivered: { tone: "caution", path: "M12 4v11M7 10l5 5 5-5M5 20h14" },
  stale: { tone: "caution", path: "M4 12a8 8 0 1 0 2.5-5.8L4 8.5M4 4v4.5h4.5M12 8v4l3 2" },
  findings: { tone: "caution", path: "M12 4l9 15.5H3zM12 10.5v4M12 17v.1" },
  // All that is marked on a finished node is that it plays.
  done: { tone: "ink", path: "M9 6.5v11l9-5.5z" },
} as const;

const PIXELS = 64;
const drawn = new WeakMap<Palette, Partial<Record<keyof typeof MARKS, OffscreenCanvas>>>();

/** Drawn once, as copying hundreds is far quicker than stroking them. */
export function badgeFor(state: keyof typeof MARKS, palette: Palette) {
  const badges = drawn.get(palette) ?? {};
  drawn.set(palette, badges);
  if (badges[state]) return badges[state];
  const badge = new OffscreenCanvas(PIXELS, PIXELS);
  const pen = badge.getContext("2d") as OffscreenCanvasRenderingContext2D;
  const { tone, path } = MARKS[state];
  const isAlert = tone === "danger" || tone === "caution";
  pen.scale(PIXELS / 30, PIXELS / 30);
  pen.fillStyle = isAlert ? palette[tone] : palette.raised;
  pen.arc(15, 15, 15, 0, 2 * Math.PI);
  pen.fill();
  pen.translate(3, 3);
  Object.assign(pen, {
    strokeStyle: palette[isAlert ? "raised" : tone],
    lineWidth: 2,
    lineCap: "round",
    lineJoin: "round",
  });
  pen.stroke(new Path2D(path));
  badges[state] = badge;
  return badge;
}
