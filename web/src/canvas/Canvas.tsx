import { LocateFixed, Sparkles, Table2 } from "lucide-react";
import { Dialog } from "radix-ui";
import { useEffect, useRef, useState } from "react";
import { useBoard, useBoardState, useView } from "../board/context";
import type { Point } from "../board/view";
import { useT } from "../i18n";
import { Refresh } from "../money/Refresh";
import { RunCard, RunSelection } from "../money/Run";
import { Button } from "../ui/Button";
import { useCode } from "../ui/code";
import { Notice } from "../ui/feedback";
import { UploadProgress, useFileDrop, useUploads } from "../ui/files";
import { LIGHT, REVEAL } from "../ui/spotlight";
import { gridFor } from "./adding";
import { useArrivals } from "./arrivals";
import { Conflict } from "./Conflict";
import { cameraOf } from "./camera";
import { commandsFor } from "./commands";
import { toBoard } from "./geometry";
import { listen } from "./input/keyboard";
import { pointIn } from "./input/navigation";
import { Inspector } from "./inspector/Inspector";
import { Menu } from "./Menu";
import { Search } from "./Search";
import { SelectionBar } from "./SelectionBar";
import { Shortcuts } from "./Shortcuts";
import { Surface } from "./Surface";
import { sceneOf } from "./scene";
import { Toolbar, ViewControls } from "./Toolbar";

const MIDDLE_BUTTON = 1;

export function Canvas() {
  const t = useT();
  const board = useBoard();
  const section = useRef<HTMLElement>(null);
  const arrivals = useArrivals();
  const [uploads, upload] = useUploads();
  const [isLost, setLost] = useState(false);
  const panel = useView((view) => view.panel);
  const isEmpty = useBoardState((state) => sceneOf(state.nodes).items.length === 0);
  const hasShots = useBoardState((state) => sceneOf(state.nodes).storyboards.size > 0 && !state.selection.size);
  const tableId = useView((view) => view.table);
  const table = useBoardState((state) => state.nodes[tableId ?? ""]);
  const shots = useCode("shots", () => import("../shots/ShotTable"), Boolean(table));
  const isAsked = useBoardState((state) => Object.values(state.conversations).some((each) => each.open_card_id));
  const [addFiles] = useState(() => (files: File[], at?: Point) => upload(files, gridFor(board, files.length, at)));
  const [commands] = useState(() => commandsFor(board, addFiles));
  const drop = useFileDrop(t.canvas.drop, (files, event) =>
    addFiles(files, toBoard(pointIn(event.currentTarget, event), board.view.getState())),
  );
  const focus = () => section.current?.focus();

  useEffect(() => {
    const listening = new AbortController();
    const on = (type: string, act: (ids: string[]) => void) =>
      addEventListener(type, (event) => act((event as CustomEvent<string[]>).detail), listening);
    listen(board, commands, addFiles, listening.signal);
    on(LIGHT, (ids) => board.view.setState({ lit: new Set(ids) }));
    on(REVEAL, cameraOf(board).showNodes);
    return () => listening.abort();
  }, [board, commands, addFiles]);

  return (
    <section
      ref={section}
      aria-label={t.canvas.label}
      data-canvas
      tabIndex={-1}
      className="@container relative isolate min-h-0 flex-1 overflow-clip outline-none"
      onKeyDownCapture={arrivals.touch}
      onWheelCapture={arrivals.touch}
      onPointerMoveCapture={(event) => event.buttons && arrivals.touch()}
      onPointerDownCapture={arrivals.touch}
      // On Linux, letting go of the middle button after a pan would paste the text that was last selected.
      onMouseUp={(event) => event.button === MIDDLE_BUTTON && event.preventDefault()}
      {...drop.handlers}
    >
      <Surface onLost={setLost} />
      <SelectionBar commands={commands} />
      <ViewControls commands={commands} isEmpty={isEmpty} />
      <div className="pointer-events-none absolute inset-4 z-10 flex flex-col items-center justify-end gap-2">
        {!table && <Conflict />}
        {!table && <RunCard />}
        {isEmpty && <Notice {...(isAsked ? t.canvas.awaiting : t.canvas.empty)} />}
        {arrivals.areOffered && (
          <Button tone="solid" className="pointer-events-auto" onClick={arrivals.show}>
            <Sparkles /> {t.canvas.showNew}
          </Button>
        )}
        {isLost && !arrivals.areOffered && (
          <Button tone="solid" className="pointer-events-auto" onClick={() => commands.fit.run()}>
            <LocateFixed /> {t.canvas.backToWork}
          </Button>
        )}
        <div className="flex justify-center gap-2 empty:hidden">
          <UploadProgress uploads={uploads.slice(0, 3)} />
          {uploads.length > 3 && (
            <p className="caption grid place-items-center rounded-lg border bg-raised px-3">
              {t.canvas.filesLeft(uploads.length - 3)}
            </p>
          )}
        </div>
        <div className="flex flex-wrap justify-center gap-2 *:pointer-events-auto *:shadow-float empty:hidden">
          {hasShots && (
            <Button onClick={() => commands.table.run()}>
              <Table2 /> {t.canvas.commands.table}
            </Button>
          )}
          <Refresh />
          <RunSelection />
        </div>
        <Toolbar commands={commands} />
      </div>
      <Inspector />
      <Menu commands={commands} onClosed={focus} />
      {panel && (
        <Dialog.Root open modal={panel === "shortcuts"} onOpenChange={() => board.view.setState({ panel: null })}>
          {panel === "search" ? <Search onClosed={focus} /> : <Shortcuts />}
        </Dialog.Root>
      )}
      {table && shots && <shots.ShotTable group={table} onClosed={focus} />}
      {drop.hint}
    </section>
  );
}
