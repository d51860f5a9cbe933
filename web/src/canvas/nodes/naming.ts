import type { NodeView } from "../../api/schema";
import type { ById } from "../../board/events";
import type { Dictionary } from "../../i18n";

export const nameOf = (node: NodeView, t: Dictionary) =>
  node.title || (node.number && node.kind !== "group" ? `#${node.number}` : t.node.kinds[node.kind]);

export const takeOf = (node: NodeView) => node.takes.find((take) => take.id === node.take_id);

export const pictureOf = (node: NodeView) => takeOf(node)?.asset;

const MOST_PORTRAITS = 3;

/** The ids of the pictures on a subject's face. */
export const portraitsOf = (subject: NodeView, nodes: ById<NodeView>) =>
  subject.inputs
    .flatMap(({ node_id }) => nodes[node_id] ?? [])
    .flatMap((node) => pictureOf(node)?.id ?? [])
    .slice(0, MOST_PORTRAITS);
