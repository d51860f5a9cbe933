// What the canvas benchmark compares with: the same board in plain React Flow. It is never shipped.
import { Handle, type Node, type NodeProps, Position, ReactFlow } from "@xyflow/react";
import { memo } from "react";
import { createRoot } from "react-dom/client";
import type { BoardView } from "../src/api/schema";
import "@xyflow/react/style.css";

const Photo = memo(({ data }: NodeProps<Node<{ assetId?: string }>>) => (
  <>
    <img src={`/api/assets/${data.assetId}/preview?size=256`} alt="" loading="lazy" width="100%" height="100%" />
    <Handle type="target" position={Position.Left} />
    <Handle type="source" position={Position.Right} />
  </>
));

const query = new URLSearchParams(location.search);
const given = (name: string) => query.get(name)?.split(",").map(Number) ?? [];
const [[x = 0, y = 0, zoom = 1], [width = 0, height = 0]] = [given("view"), given("size")];
const { nodes }: BoardView = await (await fetch(`/api/canvases/${query.get("canvas")}`)).json();

createRoot(document.getElementById("root") as HTMLElement).render(
  <section aria-label="Canvas" style={{ width, height }}>
    <ReactFlow
      defaultNodes={nodes.map(({ id, frame: { x, y, ...size }, takes }) => ({
        id,
        type: "photo",
        position: { x, y },
        ...size,
        data: { assetId: takes[0]?.asset.id },
      }))}
      defaultEdges={nodes.flatMap(({ id, inputs }) =>
        inputs.map(({ node_id }) => ({ id, source: node_id, target: id })),
      )}
      nodeTypes={{ photo: Photo }}
      defaultViewport={{ x: width / 2 - x * zoom, y: height / 2 - y * zoom, zoom }}
      minZoom={0.02}
      panOnScroll
    />
  </section>,
);
