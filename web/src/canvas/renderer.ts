import { flushSync } from "react-dom";
import type { Board } from "../board/context";
import type { Dictionary } from "../i18n";
import { cameraOf } from "./camera";
import { grown, overlaps, seenIn } from "./geometry";
import { pictureOf } from "./nodes/naming";
import { Bitmaps } from "./paint/bitmaps";
import { paint } from "./paint/paint";
import type { Palette } from "./paint/palette";
import { itemsOf, LEGIBLE, labelSize, placeOf, sceneOf } from "./scene";

/** The nodes that have elements, the zoom that these are laid out for, and whether all work is out of view. */
export type Near = { ids: string[]; zoom: number; isLost: boolean };

type Parts = {
  canvas: HTMLCanvasElement;
  layer: HTMLElement;
  look: () => { palette: Palette; t: Dictionary };
  onNear: (near: Near) => void;
};

const MOST_ELEMENTS = 60;
const CROWD = 1200;
const MARGIN_PIXELS = 40;
const REST_MS = 120;
// While zooming, elements are stretched as one picture, until that would show.
const MOST_STRETCH = 1.5;

/** Paints the canvas and places the elements over it in the same frame. Returns the function that asks for a frame. */
export function render(board: Board, { canvas, layer, look, onNear }: Parts, signal: AbortSignal) {
  const { store, view: viewStore } = board;
  const pen = canvas.getContext("2d", { alpha: false }) as CanvasRenderingContext2D;
  const bitmaps = new Bitmaps(invalidate, signal);
  let near: Near = { ids: [], zoom: 1, isLost: false };
  let [frame, resting, isNear] = [0, 0, false];

  function invalidate() {
    if (!signal.aborted) frame ||= requestAnimationFrame(draw);
  }

  function draw() {
    cancelAnimationFrame(frame);
    frame = 0;
    const view = viewStore.getState();
    const { nodes, selection, writingIn } = store.getState();
    const { zoom, width, height, draft } = view;
    if (!width || !height) return;
    const scene = sceneOf(nodes);
    const seen = grown(seenIn(view), MARGIN_PIXELS / zoom);
    const visible = scene.items.filter((item) => overlaps(seen, placeOf(item, draft)));

    // Elements come only once the view rests, as making sixty at once would make a zoom stutter.
    isNear = visible.length <= MOST_ELEMENTS && labelSize(zoom) >= LEGIBLE && (isNear || !resting);
    const playing = [...layer.querySelectorAll("video[controls]")].map((video) => video.closest("[data-id]"));
    const inUse = [writingIn, view.renaming, ...playing.map((node) => node?.getAttribute("data-id"))];
    const mounted = new Set(
      [
        ...(isNear ? visible : []),
        ...itemsOf(
          scene,
          inUse.flatMap((id) => id ?? []),
        ),
      ].map(({ id }) => id),
    );
    const stretch = Math.max(zoom / near.zoom, near.zoom / zoom);
    const next = {
      // Always in the board's order: an element that changed places would lose its focus.
      ids: mounted.size ? scene.items.filter(({ id }) => mounted.has(id)).map(({ id }) => id) : [],
      zoom: mounted.size && (!resting || stretch > MOST_STRETCH) ? zoom : near.zoom,
      isLost: !visible.length && scene.items.length > 0,
    };
    if (JSON.stringify(next) !== JSON.stringify(near)) {
      near = next;
      flushSync(() => onNear(next));
    }

    // Whole pixels keep text sharp.
    const ratio = devicePixelRatio;
    const [x, y] = [Math.round(view.x * ratio) / ratio, Math.round(view.y * ratio) / ratio];
    layer.style.transform = `translate(${x}px, ${y}px) scale(${zoom / near.zoom})`;
    const covered = new Set(
      itemsOf(scene, mounted)
        .filter(({ node }) => !pictureOf(node))
        .map(({ id }) => id),
    );
    for (const image of layer.querySelectorAll("img")) {
      if (image.naturalWidth) covered.add(image.closest("[data-id]")?.getAttribute("data-id") ?? "");
    }
    const [across, down] = [Math.round(width * ratio), Math.round(height * ratio)];
    if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
    pen.setTransform(ratio, 0, 0, ratio, 0, 0);
    const brush = { pen, bitmaps, nodes, zoom, isCrowded: visible.length > CROWD, ...look() };
    paint(brush, { scene, view: { ...view, x, y }, visible, selection, mounted, covered });
    canvas.ariaBusy = `${bitmaps.load() || resting > 0}`;
  }

  function rest() {
    resting = 0;
    cameraOf(board).remember();
    invalidate();
  }

  const sizing = new ResizeObserver(() => {
    const isFirst = !viewStore.getState().width;
    viewStore.setState({ width: canvas.clientWidth, height: canvas.clientHeight });
    // This counts as a move, so the painted pictures, which come in one request, go before the elements' many.
    if (isFirst) cameraOf(board).open();
    draw();
  });
  sizing.observe(canvas);
  layer.addEventListener("load", invalidate, { signal, capture: true });
  addEventListener("pagehide", () => resting && rest(), { signal });

  const stops = [
    store.subscribe((now, was) => {
      if (now.nodes !== was.nodes || now.selection !== was.selection || now.writingIn !== was.writingIn) invalidate();
    }),
    viewStore.subscribe((now, was) => {
      const hasMoved = now.x !== was.x || now.y !== was.y || now.zoom !== was.zoom;
      if (hasMoved) {
        clearTimeout(resting);
        resting = window.setTimeout(rest, REST_MS);
      }
      if (hasMoved || (["draft", "lit", "hovered", "renaming"] as const).some((key) => now[key] !== was[key]))
        invalidate();
    }),
  ];
  signal.addEventListener("abort", () => {
    for (const stop of stops) stop();
    sizing.disconnect();
    cancelAnimationFrame(frame);
    clearTimeout(resting);
    if (resting) rest();
  });
  return invalidate;
}
