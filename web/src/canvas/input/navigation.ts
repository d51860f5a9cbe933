import type { Board } from "../../board/context";
import type { Point } from "../../board/view";
import { isWithin } from "../../ui/keys";
import { cameraOf } from "../camera";
import { between, clamp, distance, middle, minus } from "../geometry";

const LINE_PIXELS = 20;

export function pointIn(surface: Element, { clientX, clientY }: { clientX: number; clientY: number }): Point {
  const { left, top } = surface.getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}

/** The wheel, a trackpad and two fingers. A browser reports a trackpad's pinch as the wheel with Ctrl. */
export function navigate(board: Board, surface: HTMLElement, signal: AbortSignal) {
  const camera = cameraOf(board);

  function onWheel(event: WheelEvent) {
    const zooms = event.ctrlKey || event.metaKey;
    const text = (event.target as Element).closest("[data-scrolls]");
    if (!zooms && text && text.scrollHeight > text.clientHeight) return;
    if (!zooms && isWithin(event, "aside, [role=dialog]")) return;
    event.preventDefault();
    const unit = event.deltaMode ? LINE_PIXELS : 1;
    const [x, y] = [-event.deltaX * unit, -event.deltaY * unit];
    // One notch of a mouse is worth dozens of a pinch's small steps.
    if (zooms) camera.zoomAt(pointIn(surface, event), Math.exp(clamp(y, -22, 22) / 100));
    else camera.pan(event.shiftKey && !x ? { x: y, y: 0 } : { x, y });
  }

  let pinch: { at: Point; spread: number } | undefined;
  function onTouch({ touches }: TouchEvent) {
    const [a, b] = [...touches].map((touch) => pointIn(surface, touch));
    const before = pinch;
    pinch = a && b && { at: middle(between(a, b)), spread: distance(a, b) || 1 };
    if (!before || !pinch) return;
    camera.pan(minus(pinch.at, before.at));
    camera.zoomAt(pinch.at, pinch.spread / before.spread);
  }

  // Also over the toolbars, one of which may slide under the pointer in the middle of a pan.
  surface.parentElement?.addEventListener("wheel", onWheel, { signal, passive: false });
  for (const type of ["touchstart", "touchmove", "touchend"] as const) {
    surface.addEventListener(type, onTouch, { signal, passive: true });
  }
}
