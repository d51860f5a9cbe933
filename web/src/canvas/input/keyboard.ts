import type { Board } from "../../board/context";
import { withMembers } from "../../board/store";
import type { Point } from "../../board/view";
import { isWithin } from "../../ui/keys";
import { addNode } from "../adding";
import { cameraOf } from "../camera";
import { copiesIn, copyTo, paste } from "../clipboard";
import { type Commands, KEYS, type Name } from "../commands";
import { deleteSelection, select, TEXT_NODE } from "../edits";
import { toBoard } from "../geometry";
import { moves } from "../groups";
import { sceneOf } from "../scene";

const TYPING = "input, textarea, select, [contenteditable], [role=dialog], [role=menu]";
const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const PAN_PIXELS = 60;

export const isForCanvas = (event: Event) => !isWithin(event, `${TYPING}, aside`);

/** A clipboard event goes to the caret, which a click may have left in the chat although the canvas has the focus. */
const isClipForCanvas = (event: Event) =>
  isForCanvas(event) || (!isWithin(event, TYPING) && document.activeElement?.matches("[data-canvas], .canvas-node"));

/** Digits go by their place on the keyboard, because Shift changes what they type. A sign has used its Shift up. */
function chordOf({ key, code, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent) {
  const name = /^Digit\d$/.test(code) ? code.slice(-1) : key.length > 1 ? key : key.toUpperCase().replace("=", "+");
  const shifts = shiftKey && /^\w/.test(name);
  return [(ctrlKey || metaKey) && "Mod", altKey && "Alt", shifts && "Shift", name].filter(Boolean).join(" ");
}

export function listen(
  board: Board,
  commands: Commands,
  addFiles: (files: File[], at?: Point) => void,
  signal: AbortSignal,
) {
  const { store, view, outbox } = board;
  const camera = cameraOf(board);
  function pointed() {
    const now = view.getState();
    return now.pointer ? toBoard(now.pointer, now) : undefined;
  }

  function nudge({ x, y }: Point, step: number) {
    const { nodes, selection } = store.getState();
    const ids = new Set(withMembers(nodes, selection).map(({ id }) => id));
    if (ids.size) outbox.repeat("nudge", moves(sceneOf(nodes), ids, { x: x * step, y: y * step }));
    else camera.pan({ x: -x * PAN_PIXELS, y: -y * PAN_PIXELS });
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.defaultPrevented || event.isComposing || view.getState().draft || isWithin(event, TYPING)) return;
    const chord = chordOf(event);
    const names = (Object.keys(KEYS) as Name[]).filter((name) => KEYS[name]?.includes(chord));
    const name = names.find((each) => commands[each].can?.() ?? true);
    // The browser turns these into clipboard events. Undo also serves the inspector and the chat.
    if (name === "cut" || name === "copy" || name === "paste") return;
    if (!isForCanvas(event) && name !== "undo" && name !== "redo") return;
    if (chord === "Enter" && isWithin(event, "button, a, summary")) return;
    const focused = (event.target as HTMLElement).dataset?.id;
    const { selection } = store.getState();
    const arrow = ARROWS[chord.replace("Shift ", "")];
    if (arrow && isWithin(event, "video[controls]")) return;
    if (event.key === "Enter" && focused && !selection.has(focused)) {
      select(board, event.shiftKey ? [...selection, focused] : [focused]);
    } else if (arrow) nudge(arrow, event.shiftKey ? 10 : 1);
    else if (name) commands[name].run(pointed());
    else if (!names.length) return;
    event.preventDefault();
  }

  function onCopy(event: ClipboardEvent) {
    if (!event.clipboardData || !isClipForCanvas(event) || getSelection()?.toString()) return;
    if (!copyTo(board, event.clipboardData)) return;
    event.preventDefault();
    if (event.type === "cut") deleteSelection(board);
  }

  function onPaste(event: ClipboardEvent) {
    const data = event.clipboardData;
    if (!data || !isClipForCanvas(event)) return;
    const [copies, text] = [copiesIn(data), data.getData("text/plain")];
    if (copies.length) paste(board, copies, pointed() ?? camera.centre());
    else if (data.files.length) addFiles([...data.files], pointed());
    else if (text.trim()) addNode(board, { ...TEXT_NODE, fields: { text } }, pointed());
  }

  addEventListener("keydown", onKeyDown, { signal });
  addEventListener("copy", onCopy, { signal });
  addEventListener("cut", onCopy, { signal });
  addEventListener("paste", onPaste, { signal });
  // Safari copies only while text is selected, unless the page says that it has something.
  for (const type of ["beforecopy", "beforecut"]) {
    addEventListener(type, (event) => isClipForCanvas(event) && event.preventDefault(), { signal });
  }
}
