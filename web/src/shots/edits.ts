import { api, at, newId, ok } from "../api/client";
import type { NodeView, ShotRow } from "../api/schema";
import { update } from "../board/batches";
import type { Board } from "../board/context";
import type { ById } from "../board/events";
import { setInputs } from "../canvas/edits";

export const nodesOf = (ids: string[], nodes: ById<NodeView>) => ids.flatMap((id) => nodes[id] ?? []);

export const reorder = ({ outbox }: Board, node_id: string, lead_ids: string[], step?: string) =>
  outbox.ask((id) => ok(api.POST("/api/nodes/{node_id}/order", { ...at({ node_id }), body: { id, lead_ids } })), step);

export const cut = ({ outbox }: Board, node_id: string) =>
  outbox.ask((id) => ok(api.POST("/api/nodes/{node_id}/cut", { ...at({ node_id }), body: { id } })));

/** An empty clip in the shape of the others, which the server then places. Returns its id. */
export function addShot({ store, outbox }: Board, group_id: string, step: string) {
  const shots = Object.values(store.getState().nodes).filter((node) => node.shot && node.group_id === group_id);
  const number = Math.max(0, ...shots.map(({ shot }) => shot?.number ?? 0)) + 1;
  const recipe = { ratio: shots.find(({ recipe }) => recipe.ratio)?.recipe.ratio };
  const node_id = newId();
  outbox.commit([{ op: "create", node_id, kind: "video", fields: { group_id, recipe, shot: { number } } }], step);
  return node_id;
}

export function writeDialogue({ outbox }: Board, lead: NodeView, nodes: NodeView[], dialogue: string) {
  const holders = nodes.filter(({ shot }) => shot?.dialogue);
  const writes = (holders.length ? holders : [lead]).map((node) => update(node, { shot: { ...node.shot, dialogue } }));
  outbox.repeat(`${lead.id}:dialogue`, writes);
}

export function reviseScript({ outbox }: Board, lead: NodeView, nodes: NodeView[], revised: string) {
  const holder = nodes.find(({ shot }) => typeof shot?.revised === "string") ?? lead;
  outbox.type(update(holder, { shot: { ...holder.shot, revised } }));
}

export function writeSeconds({ outbox }: Board, lead: NodeView, seconds: number) {
  const isClip = lead.kind === "video";
  const shot = { ...lead.shot, seconds: isClip ? null : seconds };
  outbox.commit([update(lead, { shot, ...(isClip && { recipe: { ...lead.recipe, duration: seconds } }) })]);
}

export function cast({ store, outbox }: Board, row: ShotRow, subjectId: string, isIn: boolean) {
  const writes = nodesOf(row.picture_ids, store.getState().nodes).map((node) => {
    const others = node.inputs.filter(({ node_id }) => node_id !== subjectId);
    return update(node, { inputs: isIn ? [...others, { node_id: subjectId }] : others });
  });
  outbox.commit(writes);
}

/** From a key frame, from the end of a clip, or with no source from nothing. */
export function startFrom(board: Board, clip: NodeView, source?: NodeView) {
  const others = clip.inputs.filter(({ node_id, role }) => role !== "first_frame" && node_id !== source?.id);
  setInputs(board, clip, source ? [{ node_id: source.id, role: "first_frame" }, ...others] : others);
}
