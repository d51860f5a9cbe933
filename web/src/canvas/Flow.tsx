import {
  Background,
  type Edge,
  type EdgeChange,
  type Node,
  type NodeChange,
  ReactFlow,
  SelectionMode,
} from "@xyflow/react";
import { type ReactNode, useMemo, useState } from "react";
import type { NodeView } from "../api/schema";
import { update } from "../board/batches";
import { type Board, useBoard, useBoardState } from "../board/context";
import { inspectedNode } from "../board/store";
import { useT } from "../i18n";
import { FIT, MIN_ZOOM, useCamera } from "./camera";
import { connect, edgeId } from "./edits";
import { CanvasNode } from "./nodes/CanvasNode";
import { nameOf } from "./nodes/naming";

const NODE_TYPES = { node: CanvasNode };
const NO_DATA = {};
const PAN_BUTTONS = [1, 2];
const MULTI_SELECT_KEYS = ["Shift", "Meta", "Control"];

// React Flow redraws a node when its object is new, so an unchanged node must keep the one that it has.
const drawn = new WeakMap<NodeView, Node>();

function flowNode(node: NodeView, selected: boolean, ariaLabel: string): Node {
  const earlier = drawn.get(node);
  if (earlier?.selected === selected && earlier.ariaLabel === ariaLabel) return earlier;
  const { x, y, ...size } = node.frame;
  const made = {
    id: node.id,
    type: "node",
    data: NO_DATA,
    position: { x, y },
    ...size,
    measured: size,
    selected,
    ariaLabel,
  };
  drawn.set(node, made);
  return made;
}

function applyChanges({ store, outbox }: Board, changes: Iterable<NodeChange | EdgeChange>) {
  const { nodes, selection: before } = store.getState();
  const selection = new Set(before);
  const frames = new Map<NodeView, NodeView["frame"]>();
  let selects = false;
  let gestureEnds = false;
  for (const change of changes) {
    if (change.type === "select") {
      selects = true;
      if (change.selected) selection.add(change.id);
      else selection.delete(change.id);
    } else if (change.type === "position" || (change.type === "dimensions" && change.resizing !== undefined)) {
      const node = nodes[change.id];
      const moved = change.type === "position" ? change.position : change.dimensions;
      if (node) frames.set(node, { ...(frames.get(node) ?? node.frame), ...moved });
      gestureEnds ||= (change.type === "position" ? change.dragging : change.resizing) === false;
    }
  }
  if (selects) store.set({ selection });
  const moves = [...frames].filter(([node, frame]) => JSON.stringify(frame) !== JSON.stringify(node.frame));
  if (moves.length)
    outbox.extend(
      "gesture",
      moves.map(([node, frame]) => update(node, { frame })),
    );
  if (gestureEnds) outbox.flush();
}

/** Feeds React Flow from the board, and turns its gestures into operations. It keeps no state of its own. */
export function Flow({ children }: { children: ReactNode }) {
  const t = useT();
  const board = useBoard();
  const camera = useCamera();
  const { nodes, selection } = useBoardState(({ nodes, selection }) => ({ nodes, selection }));
  // Fitting an empty canvas would wait for its first node, and then jump.
  const [fitsOnOpening] = useState(Object.keys(nodes).length > 0);

  const flowNodes = useMemo(
    () => Object.values(nodes).map((node) => flowNode(node, selection.has(node.id), nameOf(node, t))),
    [nodes, selection, t],
  );
  const edges = useMemo(
    () =>
      Object.values(nodes).flatMap((target) =>
        target.inputs
          .flatMap((input) => nodes[input.node_id] ?? [])
          .map((source): Edge => {
            const id = edgeId(source.id, target.id);
            const ariaLabel = t.canvas.edge(nameOf(source, t), nameOf(target, t));
            return { id, source: source.id, target: target.id, selected: selection.has(id), ariaLabel };
          }),
      ),
    [nodes, selection, t],
  );
  const labels = useMemo(() => {
    const { keys, minimap } = t.canvas;
    return { "node.a11yDescription.default": keys, "edge.a11yDescription.default": keys, "minimap.ariaLabel": minimap };
  }, [t]);

  return (
    <ReactFlow
      nodes={flowNodes}
      edges={edges}
      nodeTypes={NODE_TYPES}
      onNodesChange={(changes) => applyChanges(board, changes)}
      onEdgesChange={(changes) => applyChanges(board, changes)}
      onConnect={({ source, target }) => connect(board, source, target)}
      onNodeClick={(_, { id }) => {
        const node = inspectedNode(board.store.getState());
        if (node?.id === id) camera.uncover(node.frame);
      }}
      ariaLabelConfig={labels}
      fitView={fitsOnOpening}
      fitViewOptions={FIT}
      minZoom={MIN_ZOOM}
      maxZoom={4}
      connectionRadius={80}
      deleteKeyCode={null}
      multiSelectionKeyCode={MULTI_SELECT_KEYS}
      selectionKeyCode={null}
      selectionMode={SelectionMode.Partial}
      selectionOnDrag
      panOnDrag={PAN_BUTTONS}
      panOnScroll
      zoomOnDoubleClick={false}
      attributionPosition="bottom-right"
    >
      <Background gap={24} />
      {children}
    </ReactFlow>
  );
}
