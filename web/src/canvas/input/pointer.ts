import type { Board } from "../../board/context";
import { inspectedNode } from "../../board/store";
import type { Point } from "../../board/view";
import { isWithin } from "../../ui/keys";
import { cameraOf } from "../camera";
import { rename, write } from "../commands";
import { isWrittenIn, select } from "../edits";
import { clamp, distance, minus, toBoard } from "../geometry";
import { isGroup, sceneOf } from "../scene";
import { boxing, type Gesture, moving, resizing, wiring } from "./gestures";
import { cursorFor, type Hit, hitAt } from "./hits";
import { isForCanvas } from "./keyboard";
import { pointIn } from "./navigation";

const CONTROLS = "input, textarea, button, video[controls]";
// In screen pixels: how far a click may slip, and how near to the edge a drag carries the view along.
const SLIP = 3;
const RIM = 20;

/** Turns presses on the surface into selections and gestures. */
export function point(board: Board, surface: HTMLElement, signal: AbortSignal) {
  const { store, view } = board;
  const camera = cameraOf(board);
  let isSpaceDown = false;
  let abandon: (() => void) | undefined;
  // The view may glide between the two clicks of a double click.
  let clicked: Hit | undefined;

  const placeOf = (event: MouseEvent) => toBoard(pointIn(surface, event), view.getState());
  function hitOf(event: MouseEvent) {
    const { nodes, selection } = store.getState();
    return hitAt(sceneOf(nodes), placeOf(event), view.getState().zoom, selection);
  }

  /** Follows a press until it is let go. Escape, or a second finger, abandons it. */
  function follow(onMove: (event: PointerEvent) => void, onEnd: (isDone: boolean) => void) {
    const following = new AbortController();
    const options = { signal: following.signal, capture: true };
    function stop(isDone: boolean) {
      following.abort();
      abandon = undefined;
      onEnd(isDone);
    }
    abandon = () => stop(false);
    addEventListener("pointermove", onMove, options);
    addEventListener("pointerup", () => stop(true), options);
    addEventListener("pointercancel", abandon, options);
    addEventListener("keydown", (event) => event.key === "Escape" && stop(false), options);
  }

  function pan(press: PointerEvent) {
    let last: Point = press;
    surface.style.cursor = "grabbing";
    follow(
      (event) => {
        camera.pan(minus(event, last));
        last = event;
      },
      () => (surface.style.cursor = isSpaceDown ? "grab" : ""),
    );
  }

  function drag(press: PointerEvent, begin: () => Gesture, onClick: () => void) {
    let gesture: Gesture | undefined;
    let [last, frame] = [press, 0];
    const draw = () => view.setState({ draft: gesture?.move(placeOf(last), last) });
    function carry() {
      const { width, height } = view.getState();
      const at = pointIn(surface, last);
      const push = (value: number, size: number) => clamp(clamp(value, RIM, size - RIM) - value, -RIM, RIM) * 0.7;
      const by = { x: push(at.x, width), y: push(at.y, height) };
      if (by.x || by.y) {
        camera.pan(by);
        draw();
      }
      frame = requestAnimationFrame(carry);
    }
    follow(
      (event) => {
        last = event;
        if (!gesture && distance(event, press) <= SLIP) return;
        frame ||= requestAnimationFrame(carry);
        gesture ??= begin();
        draw();
      },
      (isDone) => {
        cancelAnimationFrame(frame);
        const { draft } = view.getState();
        if (isDone && draft) gesture?.end?.(draft);
        else if (isDone) onClick();
        view.setState({ draft: null });
      },
    );
  }

  function onPress(press: PointerEvent) {
    if (abandon) return abandon();
    const isOnScrollbar = isWithin(press, "[data-scrolls]") && press.offsetX > (press.target as Element).clientWidth;
    if (press.button === 2 || isOnScrollbar || isWithin(press, CONTROLS)) return;
    getSelection()?.removeAllRanges();
    if (press.button === 1 || isSpaceDown) return pan(press);
    const [hit, start] = [hitOf(press), placeOf(press)];
    const adds = press.shiftKey || press.ctrlKey || press.metaKey;
    const { selection } = store.getState();
    if (!hit) {
      if (!adds && selection.size) select(board, []);
      return press.pointerType === "touch"
        ? pan(press)
        : drag(
            press,
            () => boxing(board, start),
            () => {},
          );
    }
    const wasSelected = selection.has(hit.id);
    if (!wasSelected && hit.part !== "port") select(board, adds ? [...selection, hit.id] : [hit.id]);
    const begin = () => {
      if (hit.part === "port") return wiring(board, hit.item, hit.side);
      if (hit.part === "grip") return resizing(board, hit.item, hit.grip, start);
      return hit.part === "edge" ? boxing(board, start) : moving(board, hit.item, start);
    };
    drag(press, begin, () => {
      if (!adds) select(board, [hit.id]);
      else if (wasSelected)
        select(
          board,
          [...selection].filter((id) => id !== hit.id),
        );
      if (hit.part !== "edge" && inspectedNode(store.getState())?.id === hit.id) camera.uncover(hit.item.frame);
    });
  }

  function onMouseDown(event: MouseEvent) {
    // Or the middle button would start the browser's own scrolling.
    if (event.button === 1) event.preventDefault();
    if (event.detail < 2) clicked = hitOf(event);
  }

  function onDoubleClick(event: MouseEvent) {
    if (isWithin(event, CONTROLS) || event.shiftKey || isSpaceDown) return;
    if (!clicked) view.setState({ menuAt: pointIn(surface, event) });
    else if (clicked.part === "edge") return;
    else if (clicked.part === "title") rename(board, clicked.item);
    else if (isWrittenIn(clicked.item.node)) write(board, clicked.item);
    else if (sceneOf(store.getState().nodes).storyboards.has(clicked.id)) view.setState({ table: clicked.id });
    else if (isGroup(clicked.item)) camera.show([clicked.item.frame]);
    else camera.showNodes([clicked.id]);
  }

  function onMenu(event: MouseEvent) {
    if (isWithin(event, "input, textarea")) return;
    event.preventDefault();
    // The menu key has opened it already, for the selection.
    if (view.getState().menuAt) return;
    abandon?.();
    const hit = hitOf(event);
    if (!hit || !store.getState().selection.has(hit.id)) select(board, hit ? [hit.id] : []);
    view.setState({ menuAt: pointIn(surface, event) });
  }

  function onHover(event: PointerEvent) {
    if (abandon) return;
    const hit = hitOf(event);
    surface.style.cursor = isSpaceDown ? "grab" : cursorFor(hit);
    view.setState({ hovered: hit?.id ?? null, pointer: pointIn(surface, event) });
  }

  function holdSpace(isDown: boolean) {
    isSpaceDown = isDown;
    if (!abandon) surface.style.cursor = isDown ? "grab" : "";
  }

  function onKeyDown(event: KeyboardEvent) {
    const isPressingAButton = isWithin(event, CONTROLS) && !view.getState().pointer;
    if (event.key !== " " || !isForCanvas(event) || isPressingAButton || isWithin(event, "video[controls]")) return;
    event.preventDefault();
    holdSpace(true);
  }

  const options = { signal };
  surface.addEventListener("pointerdown", onPress, options);
  surface.addEventListener("mousedown", onMouseDown, options);
  surface.addEventListener("pointermove", onHover, options);
  surface.addEventListener("pointerleave", () => view.setState({ hovered: null, pointer: null }), options);
  surface.addEventListener("dblclick", onDoubleClick, options);
  surface.addEventListener("contextmenu", onMenu, options);
  addEventListener("keydown", onKeyDown, options);
  addEventListener("keyup", (event) => event.key === " " && holdSpace(false), options);
  addEventListener("blur", () => holdSpace(false), options);
  signal.addEventListener("abort", () => abandon?.());
}
