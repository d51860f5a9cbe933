import { type PointerEvent, useEffect, useMemo, useRef } from "react";
import { useBoardState, useView } from "../board/context";
import type { Viewport } from "../board/view";
import { useT } from "../i18n";
import { useCamera } from "./camera";
import { bounds, clamp, middle, seenIn, toBoard, toScreen } from "./geometry";
import { pointIn } from "./input/navigation";
import { MARKS } from "./paint/badges";
import { usePalette } from "./paint/palette";
import { isGroup, sceneOf } from "./scene";

const SIZE = { width: 176, height: 104 };
const MARGIN = 10;
const MOST_ZOOM = 0.06;

/** Painted when the board changes. Looking around moves only the window over it. */
export function Minimap() {
  const t = useT();
  const camera = useCamera();
  const palette = usePalette();
  const canvas = useRef<HTMLCanvasElement>(null);
  const { nodes, selection } = useBoardState(({ nodes, selection }) => ({ nodes, selection }));
  const { items } = sceneOf(nodes);
  const map = useMemo(() => {
    const whole = bounds(items.map((item) => item.frame));
    const zoom = Math.min(
      (SIZE.width - 2 * MARGIN) / whole.width,
      (SIZE.height - 2 * MARGIN) / whole.height,
      MOST_ZOOM,
    );
    const { x, y } = middle(whole);
    return { x: SIZE.width / 2 - x * zoom, y: SIZE.height / 2 - y * zoom, zoom };
  }, [items]);

  useEffect(() => {
    // After the frame that shows the change itself, and once for a burst of them.
    const waiting = setTimeout(() => {
      const pen = canvas.current?.getContext("2d");
      if (!pen) return;
      pen.setTransform(2, 0, 0, 2, 0, 0);
      pen.clearRect(0, 0, SIZE.width, SIZE.height);
      let last = "";
      for (const item of items) {
        const { x, y, width, height } = toScreen(item.frame, map);
        const { tone } = MARKS[item.node.state];
        const plain = tone === "danger" || tone === "caution" ? tone : "rule";
        const colour = palette[isGroup(item) ? "line" : selection.has(item.id) ? "ink" : plain];
        if (colour !== last) pen.fillStyle = last = colour;
        pen.fillRect(x, y, Math.max(width, 0.5), Math.max(height, 0.5));
      }
    }, 60);
    return () => clearTimeout(waiting);
  }, [items, selection, map, palette]);

  function steer(event: PointerEvent) {
    if (event.type === "pointerdown") event.currentTarget.setPointerCapture(event.pointerId);
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    camera.centreOn(toBoard(pointIn(event.currentTarget, event), map));
  }

  return (
    <div
      role="img"
      aria-label={t.canvas.minimap}
      className="panel relative box-content cursor-pointer touch-none overflow-hidden"
      style={SIZE}
      onPointerDown={steer}
      onPointerMove={steer}
    >
      <canvas ref={canvas} width={SIZE.width * 2} height={SIZE.height * 2} className="size-full" />
      <Window {...map} />
    </div>
  );
}

/** It stays on the rim when the view is off the map, which shows the way back. */
function Window(map: Viewport) {
  const style = useView((view) => {
    const { x, y, width, height } = toScreen(seenIn(view), map);
    const [left, top] = [clamp(x, 2, SIZE.width - 8), clamp(y, 2, SIZE.height - 8)].map(Math.round) as [number, number];
    const size = (end: number, start: number, most: number) => Math.round(clamp(end, start + 6, most - 2) - start);
    return { left, top, width: size(x + width, left, SIZE.width), height: size(y + height, top, SIZE.height) };
  });
  return <i className="absolute rounded-sm border border-ink/70 bg-wash will-change-transform" style={style} />;
}
