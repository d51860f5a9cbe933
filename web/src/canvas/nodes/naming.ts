import type { NodeView } from "../../api/schema";
import type { Dictionary } from "../../i18n";

export const nameOf = (node: NodeView, t: Dictionary) =>
  node.title || (node.number && node.kind !== "group" ? `#${node.number}` : t.node.kinds[node.kind]);

export const pictureOf = (node: NodeView) => node.takes.find((take) => take.id === node.take_id)?.asset;
