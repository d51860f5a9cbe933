import type { Frame, NodeView, Recipe } from "../api/schema";
import { type Operation, squash, update } from "./batches";
import type { ById } from "./events";

function ratioOf({ ratio }: Recipe) {
  const [across, down] = ratio?.split(":").map(Number) ?? [];
  return across && down ? across / down : undefined;
}

/** Width over height of what the node shows, or will show. */
export function aspectOf(node: NodeView) {
  const asset = node.takes.find((take) => take.id === node.take_id)?.asset;
  return asset?.width && asset.height ? asset.width / asset.height : ratioOf(node.recipe);
}

/** The part of its frame that a node fills: takes differ in shape, and looking at one must write nothing. */
export function shapeOf(node: NodeView): Frame {
  const { frame } = node;
  const aspect = aspectOf(node);
  if (!aspect || Math.abs(frame.width / aspect - frame.height) <= 1) return frame;
  const width = Math.min(frame.width, frame.height * aspect);
  return { ...frame, width, height: width / aspect };
}

/** A new ratio for a node without a take reshapes it, in the same step. */
export const withShapes = (operations: Operation[], nodes: ById<NodeView>) =>
  operations.flatMap((operation) => {
    const node = nodes[operation.node_id];
    const { recipe, frame } = operation.fields ?? {};
    const aspect = recipe && !frame && recipe.ratio !== node?.recipe.ratio && ratioOf(recipe);
    if (!node || node.take_id || !aspect) return operation;
    const height = Math.max(20, Math.round(node.frame.width / aspect));
    return squash([operation, update(node, { frame: { ...node.frame, height } })]);
  });
