import { Handle, type NodeProps, NodeResizer, NodeToolbar, Position } from "@xyflow/react";
import { Expand, Pencil, TextCursorInput, Trash2 } from "lucide-react";
import { memo, useState } from "react";
import type { NodeView } from "../../api/schema";
import { update } from "../../board/batches";
import { useBoard, useBoardState } from "../../board/context";
import { useT } from "../../i18n";
import { IconButton } from "../../ui/Button";
import { NameInput } from "../../ui/NameInput";
import { Lightbox } from "../../ui/pictures";
import { deleteSelection } from "../edits";
import { MediaBody } from "./MediaBody";
import { nameOf, pictureOf } from "./naming";
import { TextBody } from "./TextBody";

export const CanvasNode = memo(({ id, selected }: NodeProps) => {
  const t = useT();
  const board = useBoard();
  const node = useBoardState((state) => state.nodes[id]);
  const isAlone = useBoardState((state) => state.selection.size === 1 && state.selection.has(id));
  // The node as it was when renaming began: a title that arrives meanwhile must conflict, not be overwritten.
  const [renaming, setRenaming] = useState<NodeView>();
  if (!node) return null;
  const name = nameOf(node, t);
  const picture = pictureOf(node);

  function rename(title: string) {
    if (renaming && title !== renaming.title) board.outbox.commit([update(renaming, { title })]);
    setRenaming(undefined);
  }

  return (
    <>
      <div className="absolute bottom-full flex w-full gap-2 pb-[0.4em] text-(length:--label-size) leading-snug text-muted">
        {renaming ? (
          <NameInput label={t.node.name} initial={renaming.title} className="nodrag w-full" onDone={rename} />
        ) : (
          // biome-ignore lint/a11y/noStaticElementInteractions: the toolbar's Rename button does the same.
          <span className={`flex-1 truncate ${selected ? "text-ink" : ""}`} onDoubleClick={() => setRenaming(node)}>
            {name}
          </span>
        )}
        {node.takes.length > 1 && (
          <span className="shrink-0 tabular-nums">
            {node.takes.findIndex((take) => take.id === node.take_id) + 1}/{node.takes.length}
          </span>
        )}
      </div>
      <div
        className={`relative size-full overflow-hidden rounded-lg bg-raised ${selected ? "ring-2 ring-ink" : "shadow-float ring ring-line"}`}
      >
        {node.kind === "text" ? <TextBody node={node} /> : <MediaBody node={node} />}
      </div>
      <NodeResizer
        isVisible={isAlone}
        minWidth={120}
        minHeight={80}
        maxWidth={10_000}
        maxHeight={10_000}
        keepAspectRatio={Boolean(picture)}
      />
      <Handle type="target" position={Position.Left} />
      <Handle type="source" position={Position.Right} />
      <NodeToolbar isVisible={isAlone} offset={28} className="nokey panel flex p-0.5">
        {node.kind === "text" && (
          <IconButton icon={Pencil} label={t.node.edit} onClick={() => board.store.set({ writingIn: id })} />
        )}
        {picture && (
          <Lightbox assetId={picture.id} kind={picture.kind} name={name}>
            <IconButton icon={Expand} label={t.viewLarge(name)} />
          </Lightbox>
        )}
        <IconButton icon={TextCursorInput} label={t.node.rename} onClick={() => setRenaming(node)} />
        <IconButton icon={Trash2} label={t.node.delete} onClick={() => deleteSelection(board)} />
      </NodeToolbar>
    </>
  );
});
