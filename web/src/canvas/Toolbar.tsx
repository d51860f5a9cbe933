import { MiniMap, Panel, useReactFlow, useViewportStore } from "@xyflow/react";
import {
  Clapperboard,
  Image,
  LayoutTemplate,
  Map as MapIcon,
  Maximize,
  Minus,
  Plus,
  Type,
  Undo2,
  Upload,
} from "lucide-react";
import { useBoard } from "../board/context";
import { useT } from "../i18n";
import { Button, IconButton } from "../ui/Button";
import { pickFiles } from "../ui/files";
import { useRemembered } from "../ui/storage";
import { GLIDE, useCamera } from "./camera";
import { framesOf, type NewNode, TEXT_NODE } from "./edits";
import { firstLayout } from "./inspector/PosterFields";

export function Toolbar({ onAdd, onFiles }: { onAdd: (node: NewNode) => string; onFiles: (files: File[]) => void }) {
  const t = useT();
  const { store, outbox } = useBoard();
  function add(node: NewNode) {
    const id = onAdd(node);
    store.set({ selection: new Set([id]), writingIn: node.kind === "text" ? id : null });
  }
  const poster = { title: t.canvas.addPoster, recipe: { layout: firstLayout(t) } };
  const tools = [
    { Icon: Type, label: t.canvas.addText, act: () => add(TEXT_NODE) },
    { Icon: Image, label: t.canvas.addImage, act: () => add({ kind: "image", aspect: 1 }) },
    { Icon: Clapperboard, label: t.canvas.addVideo, act: () => add({ kind: "video", aspect: 16 / 9 }) },
    {
      Icon: LayoutTemplate,
      label: t.canvas.addPoster,
      act: () => add({ kind: "image", aspect: 3 / 4, fields: poster }),
    },
    { Icon: Upload, label: t.canvas.upload, act: () => pickFiles(onFiles) },
  ];
  return (
    <div
      role="toolbar"
      aria-label={t.canvas.tools}
      className="panel pointer-events-auto flex items-center p-1 @max-[54rem]:mr-12 @max-[54rem]:self-end"
    >
      {tools.map(({ Icon, label, act }) => (
        <Button key={label} tone="quiet" title={label} onClick={act}>
          <Icon /> <span className="@max-3xl:sr-only">{label}</span>
        </Button>
      ))}
      <span className="mx-1 h-5 border-l" />
      <IconButton icon={Undo2} label={t.undo} onClick={() => outbox.undo()} />
    </div>
  );
}

export function ViewControls({ isEmpty }: { isEmpty: boolean }) {
  const { canvas: t } = useT();
  const board = useBoard();
  const flow = useReactFlow();
  const camera = useCamera();
  const percent = useViewportStore(({ transform }) => Math.round(transform[2] * 100));
  const [showsMap, setShowsMap] = useRemembered<boolean>("minimap", true);
  return (
    <>
      {showsMap && !isEmpty && (
        <MiniMap
          position="bottom-left"
          width={176}
          height={104}
          pannable
          zoomable
          className="panel m-4 mb-16 overflow-hidden"
        />
      )}
      <Panel position="bottom-left" className="panel m-4 flex items-center p-1">
        <IconButton icon={Minus} label={t.zoomOut} onClick={() => flow.zoomOut(GLIDE)} />
        <span className="caption w-10 text-center tabular-nums">{percent}%</span>
        <IconButton icon={Plus} label={t.zoomIn} onClick={() => flow.zoomIn(GLIDE)} />
        <IconButton icon={Maximize} label={t.fit} onClick={() => camera.show(framesOf(board))} />
        <IconButton icon={MapIcon} label={t.minimap} aria-pressed={showsMap} onClick={() => setShowsMap(!showsMap)} />
      </Panel>
    </>
  );
}
