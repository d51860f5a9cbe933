import { ASPECTS, GAP, WIDTH } from "../api/rules";
import type { Board } from "../board/context";
import { selectedNodes } from "../board/store";
import type { Point } from "../board/view";
import { type Dictionary, getT } from "../i18n";
import { pickFiles } from "../ui/files";
import { addNode } from "./adding";
import { cameraOf } from "./camera";
import { duplicate, lastCopied, paste } from "./clipboard";
import { deleteSelection, framesOf, isWrittenIn, type NewNode, select, TEXT_NODE } from "./edits";
import { bounds, clamp, middle, overlaps, toScreen } from "./geometry";
import { group, selectMembers, ungroup } from "./groups";
import { firstLayout } from "./inspector/PosterFields";
import { type Item, isGroup, itemsOf, sceneOf } from "./scene";

export type Name = keyof Dictionary["canvas"]["commands"];
/** `at` is the point of the board that the user was pointing at. */
export type Commands = Record<Name, { run: (at?: Point) => void; can?: () => boolean }>;

/** The first chord is the one shown. "Mod" is Ctrl, or Command on a Mac. */
export const KEYS: Partial<Record<Name, string[]>> = {
  undo: ["Mod Z"],
  redo: ["Mod Shift Z", "Mod Y"],
  cut: ["Mod X"],
  copy: ["Mod C"],
  paste: ["Mod V"],
  duplicate: ["Mod D"],
  delete: ["Delete", "Backspace"],
  edit: ["Enter"],
  members: ["Enter"],
  rename: ["F2"],
  selectAll: ["Mod A"],
  deselect: ["Escape"],
  group: ["Mod G"],
  ungroup: ["Mod Shift G"],
  tidy: ["Shift T"],
  addText: ["T"],
  // Not plain letters: a hand that is used to Figma presses V without thinking.
  addImage: ["Shift I"],
  addVideo: ["Shift V"],
  addAudio: ["Shift A"],
  addPoster: ["Shift P"],
  addFact: ["Shift F"],
  addSubject: ["Shift C"],
  table: ["Shift S"],
  upload: ["Shift U"],
  zoomIn: ["+", "Mod +"],
  zoomOut: ["-", "Mod -"],
  actualSize: ["Shift 0", "Mod 0"],
  fit: ["Shift 1"],
  fitSelection: ["Shift 2"],
  search: ["Mod F"],
  shortcuts: ["?", "？"],
  menu: ["Shift F10", "ContextMenu"],
};

const SUBJECT_NODE: NewNode = { kind: "subject", aspect: ASPECTS.subject };
const ZOOM_STEP = Math.SQRT2;

/** Comes close enough for typing. */
function approach(board: Board, { frame }: Item, zoom: number) {
  const camera = cameraOf(board);
  if (board.view.getState().zoom < zoom || !overlaps(camera.seen(), frame)) camera.show([frame]);
}

export function write(board: Board, item: Item) {
  approach(board, item, 0.45);
  board.store.set({ writingIn: item.id });
}

export function rename(board: Board, item: Item) {
  approach(board, item, isGroup(item) ? 0 : 0.3);
  board.view.setState({ renaming: item.id });
}

/** All that keys, menus and buttons can ask for. */
export function commandsFor(board: Board, addFiles: (files: File[], at?: Point) => void): Commands {
  const { store, view, outbox } = board;
  const camera = cameraOf(board);
  const chosen = () => itemsOf(sceneOf(store.getState().nodes), store.getState().selection);
  const frames = () => chosen().map((item) => item.frame);
  const some = () => chosen().length > 0;
  const hasGroup = () => chosen().some(isGroup);
  const hasNodes = () => framesOf(board).length > 0;
  const isOne = () => chosen().length === 1;
  const adding = (make: (t: Dictionary) => NewNode) => ({
    run(at?: Point) {
      const node = make(getT());
      const { id } = addNode(board, node, at);
      store.set({ selection: new Set([id]), writingIn: isWrittenIn(node) ? id : null });
    },
  });
  /** The selected group, or that of the selected shot. With nothing selected, the newest storyboard. */
  function tableId() {
    const { storyboards } = sceneOf(store.getState().nodes);
    const [first] = chosen();
    if (!first) return [...storyboards].at(-1);
    if (isGroup(first)) return isOne() ? first.id : undefined;
    return first.node.shot && storyboards.has(first.node.group_id) ? first.node.group_id : undefined;
  }
  function makeSubject() {
    const { x, y, width, height } = bounds(frames());
    const fields = { inputs: chosen().map(({ id }) => ({ node_id: id })) };
    const beside = { x: x + width + GAP + WIDTH / 2, y: y + height / 2 };
    select(board, [addNode(board, { ...SUBJECT_NODE, fields }, beside).id]);
  }
  function openMenu() {
    const now = view.getState();
    const { x, y } = middle(toScreen(some() ? bounds(frames()) : camera.seen(), now));
    view.setState({ menuAt: { x: clamp(x, 0, now.width), y: clamp(y, 0, now.height) } });
  }
  return {
    undo: { run: () => outbox.undo() },
    redo: { run: () => outbox.redo() },
    cut: { can: some, run: () => document.execCommand("cut") },
    copy: { can: some, run: () => document.execCommand("copy") },
    paste: { run: (at = camera.centre()) => paste(board, lastCopied(), at) },
    duplicate: { can: some, run: () => duplicate(board) },
    delete: { can: () => store.getState().selection.size > 0, run: () => deleteSelection(board) },
    edit: {
      can: () => isOne() && chosen().every(({ node }) => isWrittenIn(node)),
      run: () => chosen().map((item) => write(board, item)),
    },
    rename: { can: isOne, run: () => chosen().map((item) => rename(board, item)) },
    selectAll: { can: hasNodes, run: () => select(board, Object.keys(store.getState().nodes)) },
    deselect: { run: () => select(board, []) },
    group: {
      can: () => selectedNodes(store.getState()).length > 0 && !(isOne() && hasGroup()),
      run: () => group(board),
    },
    ungroup: { can: hasGroup, run: () => ungroup(board) },
    members: { can: hasGroup, run: () => selectMembers(board) },
    tidy: { can: () => hasNodes() && !isOne(), run: () => outbox.tidy(chosen().map(({ id }) => id)) },
    addText: adding(() => TEXT_NODE),
    addImage: adding(() => ({ kind: "image", aspect: 1 })),
    addVideo: adding(() => ({ kind: "video", aspect: 16 / 9 })),
    addAudio: adding(() => ({ kind: "audio", aspect: ASPECTS.audio })),
    addPoster: adding((t) => ({
      kind: "image",
      aspect: 3 / 4,
      fields: { title: t.canvas.addPoster, recipe: { layout: firstLayout(t) } },
    })),
    addFact: adding((t) => ({ kind: "fact", aspect: ASPECTS.fact, fields: { title: t.recipe.words.price } })),
    addSubject: adding(() => SUBJECT_NODE),
    makeSubject: {
      can: () => some() && chosen().every(({ node }) => node.kind === "image" && !node.recipe.layout),
      run: makeSubject,
    },
    table: { can: () => Boolean(tableId()), run: () => view.setState({ table: tableId() ?? null }) },
    upload: { run: (at) => pickFiles((files) => addFiles(files, at)) },
    zoomIn: { run: () => camera.zoomTo((zoom) => zoom * ZOOM_STEP) },
    zoomOut: { run: () => camera.zoomTo((zoom) => zoom / ZOOM_STEP) },
    actualSize: { run: () => camera.zoomTo(() => 1) },
    fit: { can: hasNodes, run: () => camera.show(framesOf(board)) },
    fitSelection: { can: some, run: () => camera.showNodes(store.getState().selection) },
    search: { run: () => view.setState({ panel: "search" }) },
    shortcuts: { run: () => view.setState({ panel: "shortcuts" }) },
    menu: { run: openMenu },
  };
}
