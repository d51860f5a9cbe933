import { ASPECTS } from "../api/rules";
import type { AssetView, Create, Input, NodeView } from "../api/schema";
import { update } from "../board/batches";
import type { Board } from "../board/context";
import { withMembers } from "../board/store";
import { edgeId, sceneOf } from "./scene";

export type NewNode = Pick<Create, "kind" | "asset_id" | "fields"> & { aspect: number };

export const TEXT_NODE: NewNode = { kind: "text", aspect: ASPECTS.text };

export const isWrittenIn = ({ kind }: Pick<NodeView, "kind">) => kind === "text" || kind === "fact";

export const nodeFor = ({ id, kind, width, height }: AssetView): NewNode => ({
  kind,
  asset_id: id,
  aspect: width && height ? width / height : TEXT_NODE.aspect,
});

export const framesOf = ({ store }: Board) => sceneOf(store.getState().nodes).items.map((item) => item.frame);

export const select = ({ store }: Board, ids: Iterable<string>) => store.set({ selection: new Set(ids) });

export function setInputs({ store, outbox }: Board, node: NodeView, inputs: Input[]) {
  const { nodes } = store.getState();
  outbox.commit([update(node, { inputs: inputs.filter((input) => nodes[input.node_id]) })]);
}

export function connect(board: Board, sourceId: string, targetId: string) {
  const { [sourceId]: source, [targetId]: target } = board.store.getState().nodes;
  if (!source || !target || target.inputs.some((input) => input.node_id === sourceId)) return;
  setInputs(board, target, [...target.inputs, { node_id: sourceId }]);
}

export function deleteSelection({ store, outbox }: Board) {
  const { nodes, selection: chosen } = store.getState();
  const selection = new Set([...chosen, ...withMembers(nodes, chosen).map(({ id }) => id)]);
  const survivors = Object.values(nodes).filter(({ id }) => !selection.has(id));
  const cuts = survivors.flatMap((node) => {
    const inputs = node.inputs.filter((input) => !selection.has(edgeId(input.node_id, node.id)));
    // An edge that only goes with its source is left alone, so that it comes back with it.
    const isCut = node.inputs.some((input) => !inputs.includes(input) && !selection.has(input.node_id));
    return isCut ? [update(node, { inputs })] : [];
  });
  const deletions = [...selection].flatMap((id) => (nodes[id] ? [update(nodes[id], { deleted: true })] : []));
  outbox.commit([...cuts, ...deletions]);
  store.set({ selection: new Set() });
}
