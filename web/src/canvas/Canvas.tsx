import { useReactFlow, useViewportStore, type XYPosition } from "@xyflow/react";
import { Sparkles } from "lucide-react";
import { type CSSProperties, type ReactNode, useEffect, useEffectEvent } from "react";
import { useBoard, useBoardState } from "../board/context";
import { useT } from "../i18n";
import { RunCard, RunSelection } from "../money/Run";
import { Button } from "../ui/Button";
import { Notice } from "../ui/feedback";
import { UploadProgress, useFileDrop, useUploads } from "../ui/files";
import { isWithin } from "../ui/keys";
import { Conflict } from "./Conflict";
import { useArrivals, useCamera } from "./camera";
import { addNode, deleteSelection, framesOf, type NewNode, nodeFor, TEXT_NODE } from "./edits";
import { Flow } from "./Flow";
import { Inspector } from "./inspector/Inspector";
import { Toolbar, ViewControls } from "./Toolbar";

const TYPING = "input, textarea, select, [role=dialog]";
const NOT_THE_CANVAS = `${TYPING}, aside, [role=menu]`;

export function Canvas() {
  const t = useT();
  const board = useBoard();
  const flow = useReactFlow();
  const camera = useCamera();
  const arrivals = useArrivals();
  const [uploads, upload] = useUploads();
  const isEmpty = useBoardState((state) => Object.keys(state.nodes).length === 0);
  const isAsked = useBoardState((state) => Object.values(state.conversations).some((each) => each.open_card_id));

  function add(node: NewNode, at = camera.centre()) {
    const { id, frame } = addNode(board, node, at);
    // A blank media node opens the inspector, which needs room beside it.
    const room = node.kind !== "text" && !node.asset_id ? { ...frame, width: frame.width * 2.4 } : frame;
    camera.reveal(room, framesOf(board));
    return id;
  }
  const addFiles = (files: File[], at?: XYPosition) => upload(files, (asset) => add(nodeFor(asset), at));
  const drop = useFileDrop(t.canvas.drop, (files, { clientX: x, clientY: y }) =>
    addFiles(files, flow.screenToFlowPosition({ x, y })),
  );

  const onPaste = useEffectEvent((event: ClipboardEvent) => {
    if (!event.clipboardData || isWithin(event, NOT_THE_CANVAS)) return;
    const { files } = event.clipboardData;
    const text = event.clipboardData.getData("text/plain");
    if (files.length) addFiles([...files]);
    else if (text.trim()) add({ ...TEXT_NODE, fields: { text } });
  });
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const command = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key.toLowerCase();
    if (isWithin(event, command === "z" ? TYPING : NOT_THE_CANVAS)) return;
    if (command === "z") board.outbox.undo();
    else if (command === "a") board.store.set({ selection: new Set(Object.keys(board.store.getState().nodes)) });
    else if (event.key === "Delete" || event.key === "Backspace") deleteSelection(board);
    else return;
    event.preventDefault();
  });
  useEffect(() => {
    const listening = new AbortController();
    window.addEventListener("paste", (event) => onPaste(event), listening);
    window.addEventListener("keydown", (event) => onKeyDown(event), listening);
    return () => listening.abort();
  }, []);

  return (
    <section
      aria-label={t.canvas.label}
      tabIndex={-1}
      className="@container relative isolate min-h-0 flex-1 outline-none"
      onKeyDownCapture={arrivals.touch}
      onWheelCapture={arrivals.touch}
      onPointerMoveCapture={(event) => event.buttons && arrivals.touch()}
      onPointerDownCapture={(event) => {
        arrivals.touch();
        // React Flow keeps a press from moving the focus, which would leave keys and pastes going to the chat.
        if (!isWithin(event.nativeEvent, `${NOT_THE_CANVAS}, button`)) event.currentTarget.focus();
      }}
      {...drop.handlers}
    >
      <Zoomed>
        <Flow>
          <ViewControls isEmpty={isEmpty} />
        </Flow>
      </Zoomed>
      <div className="pointer-events-none absolute inset-4 z-10 flex flex-col items-center justify-end gap-2">
        <Conflict />
        <RunCard />
        {isEmpty && <Notice {...(isAsked ? t.canvas.awaiting : t.canvas.empty)} />}
        {arrivals.areOffered && (
          <Button tone="solid" className="pointer-events-auto" onClick={arrivals.show}>
            <Sparkles /> {t.canvas.showNew}
          </Button>
        )}
        <div className="flex flex-wrap justify-center gap-2">
          <UploadProgress uploads={uploads} />
        </div>
        <RunSelection />
        <Toolbar onAdd={add} onFiles={addFiles} />
      </div>
      <Inspector />
      {drop.hint}
    </section>
  );
}

/** Lets labels stay readable as the canvas zooms out, without rendering any node again. */
function Zoomed({ children }: { children: ReactNode }) {
  const scale = useViewportStore(({ transform }) => Math.min(Math.max(1 / transform[2], 0.5), 2).toFixed(1));
  return (
    <div className="size-full" style={{ "--label-size": `calc(12px * ${scale})` } as CSSProperties}>
      {children}
    </div>
  );
}
