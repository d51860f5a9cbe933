import type { Create, Fields, NodeView, TakeView, Update, Words } from "../api/schema";
import type { ById } from "./events";

export type Operation = Create | Update;
type Edit = { [Name in keyof Fields]?: NonNullable<Fields[Name]> };

export type Batch = {
  id: string;
  madeAt: number;
  operations: Operation[];
  /** The event that carries it. It stays in the overlay until that event has arrived. */
  savedAs?: number;
  refusal?: Words;
};

const UNPLACED = { x: 0, y: 0, width: 320, height: 200 };
// Deleting a node must not take with it words that this page has not seen.
const CONTENT = ["title", "text", "recipe", "inputs", "shot"];

/** `seen` is the node as the user saw it when they began this edit. */
export function update(seen: Pick<NodeView, "id" | "versions">, fields: Fields): Update {
  const names = [...Object.keys(fields), ...(fields.deleted ? CONTENT : [])];
  const base = Object.fromEntries(names.map((name) => [name, seen.versions[name] ?? ""]));
  return { op: "update", node_id: seen.id, fields, base };
}

/** One operation for each node, with the latest values and the earliest base. */
export function squash(operations: Operation[]): Operation[] {
  const byNode = new Map<string, Operation>();
  for (const later of operations) {
    const first = byNode.get(later.node_id) ?? later;
    const fields = { ...first.fields, ...later.fields };
    const base = first.op === "update" && later.op === "update" && { base: { ...later.base, ...first.base } };
    byNode.set(later.node_id, { ...first, fields, ...base });
  }
  return [...byNode.values()];
}

/** The nodes as they will be once the batches are saved. Untouched nodes keep their identity. */
export function overlay(saved: ById<NodeView>, batches: Batch[]): ById<NodeView> {
  const nodes = { ...saved };
  let takes: Map<string, TakeView> | undefined;
  // A copy shows its original's picture until it is saved.
  function pictured({ asset_id }: Create) {
    if (!asset_id) return {};
    takes ??= new Map(Object.values(saved).flatMap((node) => node.takes.map((take) => [take.asset.id, take] as const)));
    const take = takes.get(asset_id);
    return take && { take_id: take.id, takes: [take] };
  }
  for (const batch of batches) {
    for (const operation of batch.operations) {
      const id = operation.node_id;
      const node = nodes[id];
      const { deleted, ...fields } = (operation.fields ?? {}) as Edit;
      if (operation.op === "create")
        nodes[id] = node ?? { ...blankNode(operation, batch.id), ...pictured(operation), ...fields };
      else if (deleted) delete nodes[id];
      else if (node) {
        const written = Object.fromEntries(Object.keys(fields).map((name) => [name, batch.id]));
        nodes[id] = { ...node, ...fields, versions: { ...node.versions, ...written } };
      }
    }
  }
  return nodes;
}

const blankNode = ({ node_id, kind, asset_id }: Create, batchId: string): NodeView => ({
  id: node_id,
  // The server numbers it.
  number: 0,
  kind,
  title: "",
  text: "",
  recipe: {},
  marks: {},
  unshown_facts: [],
  inputs: [],
  shot: null,
  group_id: "",
  frame: UNPLACED,
  take_id: null,
  takes: [],
  versions: { deleted: batchId },
  state: ["image", "video", "audio"].includes(kind) && !asset_id ? "unconfigured" : "done",
  job: null,
});

/** The refused batch and the later ones that build on it. They are kept or given up together. */
export function contested(batches: Batch[]): Batch[] {
  const ids = new Set<string>();
  const buildsOnThem = (each: Operation) => each.op === "update" && Object.values(each.base).some((id) => ids.has(id));
  for (const batch of batches) if (batch.refusal || batch.operations.some(buildsOnThem)) ids.add(batch.id);
  return batches.filter((batch) => ids.has(batch.id));
}

export const operationsOf = (batches: Batch[]) => squash(batches.flatMap((batch) => batch.operations));

export const hasWords = ({ fields = {} }: Operation) =>
  Boolean(fields.text || fields.title || fields.recipe || fields.shot?.dialogue);

/** The same edits on top of what is saved now. Words for a node that has been deleted get a new node. */
export function rebase(operations: Operation[], saved: ById<NodeView>, newId: () => string): Operation[] {
  return operations.flatMap((operation): Operation[] => {
    if (operation.op === "create") return [operation];
    const { fields } = operation;
    const node = saved[operation.node_id];
    if (node) return [update(node, fields)];
    if (fields.deleted || !hasWords(operation)) return [];
    const { title, recipe, shot, text = recipe ? undefined : shot?.dialogue } = fields;
    const kind = recipe?.duration ? "video" : recipe?.voice ? "audio" : recipe ? "image" : "text";
    return [{ op: "create", node_id: newId(), kind, fields: { title, text, recipe } }];
  });
}
