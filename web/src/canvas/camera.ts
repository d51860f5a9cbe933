import type { Frame } from "../api/schema";
import { type Board, useBoard } from "../board/context";
import { inspectedNode } from "../board/store";
import type { Point, Viewport } from "../board/view";
import { getT } from "../i18n";
import { recall, remember } from "../ui/storage";
import { toast } from "../ui/Toasts";
import { framesOf, select } from "./edits";
import { bounds, clamp, contains, middle, overlaps, seenIn, toBoard, toScreen } from "./geometry";
import { itemsOf, sceneOf } from "./scene";

const MIN_ZOOM = 0.02;
const MAX_ZOOM = 4;
const GLIDE_MS = 250;
// Clear of the node titles above and the tools below.
const MARGIN = { top: 84, bottom: 88, side: 56 };
// The inspector and its margins.
const INSPECTOR_PIXELS = 328;
// The minimap, the controls under it and their margins. A narrow canvas has neither.
const MAP_CORNER = { width: 204, height: 182 };
const MAP_FROM_WIDTH = 576;
export const SHOWS_MAP = "minimap";

function createCamera(board: Board) {
  const { view, store, canvasId } = board;
  let gliding: { frame: number; to: Viewport } | undefined;
  const seen = () => seenIn(view.getState());
  const centre = () => middle(seen());

  function jump({ x, y, zoom }: Viewport) {
    if (gliding) cancelAnimationFrame(gliding.frame);
    gliding = undefined;
    view.setState({ x, y, zoom });
  }
  function glide(to: Viewport) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return jump(to);
    const from = view.getState();
    const start = performance.now();
    function step() {
      const left = (1 - Math.min((performance.now() - start) / GLIDE_MS, 1)) ** 3;
      const mix = (key: keyof Viewport) => to[key] + (from[key] - to[key]) * left;
      jump({ x: mix("x"), y: mix("y"), zoom: mix("zoom") });
      if (left) gliding = { frame: requestAnimationFrame(step), to };
    }
    step();
  }
  /** The viewport that has this point of the board at that point of the screen. */
  function pinning(point: Point, screen: Point, wanted: number) {
    const zoom = clamp(wanted, MIN_ZOOM, MAX_ZOOM);
    return { x: screen.x - point.x * zoom, y: screen.y - point.y * zoom, zoom };
  }
  const screenCentre = () => middle({ ...view.getState(), x: 0, y: 0 });
  function fitting(frames: Frame[], covered = 0) {
    const { width, height } = view.getState();
    const { top, bottom, side } = MARGIN;
    const whole = bounds(frames);
    function within(left: number, below: number) {
      const room = { x: left, y: top, width: width - left - side - covered, height: height - top - below };
      return pinning(middle(whole), middle(room), Math.min(room.width / whole.width, room.height / whole.height, 1));
    }
    const plain = within(side, bottom);
    const corner = { ...MAP_CORNER, x: 0, y: height - MAP_CORNER.height };
    const hasMap = width >= MAP_FROM_WIDTH && recall(SHOWS_MAP) !== false;
    if (!hasMap || !frames.some((frame) => overlaps(toScreen(frame, plain), corner))) return plain;
    const [above, beside] = [within(side, corner.height), within(corner.width, bottom)];
    return above.zoom >= beside.zoom ? above : beside;
  }

  function show(frames: Frame[], covered = 0) {
    if (frames.length) glide(fitting(frames, covered));
  }

  return {
    seen,
    centre,
    show,
    pan(by: Point) {
      const { x, y, zoom } = view.getState();
      jump({ x: x + by.x, y: y + by.y, zoom });
    },
    zoomAt(screen: Point, factor: number) {
      const now = view.getState();
      jump(pinning(toBoard(screen, now), screen, now.zoom * factor));
    },
    /** Presses in quick succession add up, as each starts from where the last was going. */
    zoomTo(next: (zoom: number) => number) {
      const from = gliding?.to ?? view.getState();
      glide(pinning(toBoard(screenCentre(), from), screenCentre(), next(from.zoom)));
    },
    centreOn: (point: Point) => jump(pinning(point, screenCentre(), view.getState().zoom)),
    /** Selects nodes and brings them into view. */
    showNodes(ids: Iterable<string>) {
      const items = itemsOf(sceneOf(store.getState().nodes), ids);
      if (!items.length) return toast(getT().node.gone);
      select(
        board,
        items.map(({ id }) => id),
      );
      const isInspected = inspectedNode(store.getState()) && view.getState().width > 2 * INSPECTOR_PIXELS;
      show(
        items.map((item) => item.frame),
        isInspected ? INSPECTOR_PIXELS - MARGIN.side : 0,
      );
    },
    /** Widens the view to take in a frame, without losing the nodes that it shows. */
    reveal(frame: Frame, others: Frame[]) {
      const shown = seenIn({ ...view.getState(), ...gliding?.to });
      if (!contains(shown, frame)) show([frame, ...others.filter((other) => contains(shown, other))]);
    },
    /** Slides a node out from under the inspector, as far as its left edge allows. */
    uncover(frame: Frame) {
      const { x, y, zoom, width } = view.getState();
      const left = frame.x * zoom + x;
      const shift = Math.min(left + frame.width * zoom - (width - INSPECTOR_PIXELS), left);
      if (shift > 0) glide({ x: x - shift, y, zoom });
    },
    /** Starts at `?view=x,y,zoom` (the point in the middle), else where this browser left off, else on everything. */
    open() {
      const given = new URLSearchParams(location.search).get("view")?.split(",").map(Number);
      const [x = NaN, y = NaN, zoom = NaN] = given ?? recall<number[]>(`view:${canvasId}`) ?? [];
      const frames = framesOf(board);
      if ([x, y, zoom].every(Number.isFinite)) jump(pinning({ x, y }, screenCentre(), zoom));
      else if (frames.length) jump(fitting(frames));
    },
    remember() {
      const { x, y } = centre();
      if (view.getState().width) remember(`view:${canvasId}`, [x, y, view.getState().zoom]);
    },
  };
}

const cameras = new WeakMap<Board, ReturnType<typeof createCamera>>();

export function cameraOf(board: Board) {
  const camera = cameras.get(board) ?? createCamera(board);
  cameras.set(board, camera);
  return camera;
}

export const useCamera = () => cameraOf(useBoard());
