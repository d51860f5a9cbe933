import type { Create, Frame, NodeView } from "../api/schema";
import type { ById } from "../board/events";
import { isMedia } from "../board/store";
import type { Point } from "../board/view";
import { shifted } from "./geometry";
import { pictureOf } from "./nodes/naming";

export type Copy = Pick<
  NodeView,
  "id" | "kind" | "title" | "text" | "recipe" | "inputs" | "shot" | "frame" | "group_id"
> & {
  asset_id?: string;
};

/** The chosen take is copied as a file, so no job or charge comes with it. */
export function copyOf(node: NodeView): Copy {
  const { id, kind, title, text, recipe, inputs, shot, frame, group_id } = node;
  return { id, kind, title, text, recipe, inputs, shot, frame, group_id, asset_id: pictureOf(node)?.id };
}

/** Each after its group and its inputs. */
function inOrder(copies: Copy[]) {
  const waiting = new Map(copies.map((copy) => [copy.id, copy]));
  const ordered: Copy[] = [];
  const path = copies.toReversed();
  for (let copy = path.at(-1); copy; copy = path.at(-1)) {
    const needs = [copy.group_id, ...copy.inputs.map((input) => input.node_id)].flatMap((id) => waiting.get(id) ?? []);
    path.push(...needs);
    if (!needs.length && path.pop() && waiting.delete(copy.id)) ordered.push(copy);
  }
  return ordered;
}

type Place = { by: Point; nodes: ById<NodeView>; newId: () => string; groupFor: (frame: Frame) => string };

/** An input that was copied too is replaced by its copy. Any other is kept if it is on this canvas. */
export function creations(copies: Copy[], { by, nodes, newId, groupFor }: Place): Create[] {
  const ids = new Map<string, string>();
  return inOrder(copies).map(({ id, kind, title, text, recipe, shot, asset_id, ...copy }) => {
    const node_id = newId();
    ids.set(id, node_id);
    const frame = shifted(copy.frame, by);
    const inputs = copy.inputs.flatMap((input) => {
      const source = ids.get(input.node_id) ?? nodes[input.node_id]?.id;
      return source ? { ...input, node_id: source } : [];
    });
    const content = isMedia({ kind }) ? { recipe, shot } : { text };
    const member = kind !== "group" && { ...content, inputs, group_id: ids.get(copy.group_id) ?? groupFor(frame) };
    return { op: "create", node_id, kind, asset_id, fields: { title, frame, ...member } };
  });
}
