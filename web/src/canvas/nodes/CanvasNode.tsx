import { memo, useState } from "react";
import type { NodeView } from "../../api/schema";
import { update } from "../../board/batches";
import { useBoard, useBoardState, useView } from "../../board/context";
import { shapeOf } from "../../board/shapes";
import { useT } from "../../i18n";
import { NameInput } from "../../ui/NameInput";
import { measuresOf } from "../../ui/pictures";
import { placeOf } from "../scene";
import { FactBody } from "./FactBody";
import { MediaBody } from "./MediaBody";
import { nameOf, pictureOf } from "./naming";
import { SubjectBody } from "./SubjectBody";
import { TextBody } from "./TextBody";

// In screen pixels: on a narrower node, its measures would crowd out its title.
const MEASURED_FROM = 220;
const BODIES = { text: TextBody, fact: FactBody, subject: SubjectBody };

/** A node of the near view. It only shows: what the pointer does is worked out from the board. */
export const CanvasNode = memo(({ node, zoom }: { node: NodeView; zoom: number }) => {
  const t = useT();
  const { id, kind, takes } = node;
  const isSelected = useBoardState((state) => state.selection.has(id));
  const { x, y, width, height, isLit, isOver, isMoving, isRenaming } = useView(({ draft, lit, renaming }) => ({
    ...placeOf({ id, frame: shapeOf(node) }, draft),
    isLit: lit.has(id),
    isOver: draft?.over === id,
    isMoving: draft?.moving?.ids.has(id),
    isRenaming: renaming === id,
  }));
  const Body = kind in BODIES ? BODIES[kind as keyof typeof BODIES] : MediaBody;
  const picture = pictureOf(node);
  const pixels = Math.max(width, height) * zoom * devicePixelRatio;
  return (
    // biome-ignore lint/a11y/useSemanticElements: a node is no set of form fields.
    <div
      role="group"
      aria-roledescription="node"
      aria-label={nameOf(node, t)}
      aria-describedby="canvas-keys"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard selects and moves it.
      tabIndex={0}
      className="canvas-node"
      data-id={id}
      data-selected={isSelected || isOver || undefined}
      data-lit={isLit || undefined}
      style={{ translate: `${x}px ${y}px`, width, height, willChange: isMoving ? "translate" : undefined }}
    >
      <div
        data-group={kind === "group" || undefined}
        className={`canvas-title ${isSelected || kind === "group" ? "text-ink" : "text-muted"}`}
      >
        {node.shot && <b className="shrink-0 font-semibold text-ink tabular-nums">{node.shot.number}</b>}
        {isRenaming ? <Rename node={node} /> : <span className="flex-1 truncate">{nameOf(node, t)}</span>}
        {isSelected && picture && width * zoom > MEASURED_FROM && (
          <span className="shrink-0 text-muted">{measuresOf(picture, t)}</span>
        )}
        {takes.length > 1 && (
          <span className="shrink-0 tabular-nums">
            {takes.findIndex((take) => take.id === node.take_id) + 1}/{takes.length}
          </span>
        )}
      </div>
      {kind !== "group" && (
        <div
          className={`relative size-full overflow-hidden rounded-[inherit] ${picture ? "" : "bg-raised ring ring-line"}`}
        >
          <Body node={node} pixels={pixels} />
        </div>
      )}
    </div>
  );
});

function Rename({ node }: { node: NodeView }) {
  const t = useT();
  const { outbox, view } = useBoard();
  // The node as it was when renaming began: a title that arrives meanwhile must conflict, not be overwritten.
  const [seen] = useState(node);
  function rename(title: string) {
    if (title !== seen.title) outbox.commit([update(seen, { title })]);
    view.setState({ renaming: null });
  }
  return <NameInput label={t.node.name} initial={seen.title} className="w-full select-text" onDone={rename} />;
}
