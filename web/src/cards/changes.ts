import type { Effect, Fields, NodeView } from "../api/schema";
import type { ById } from "../board/events";
import { nameOf } from "../canvas/nodes/naming";
import type { Dictionary } from "../i18n";
import { optionsOf } from "../ui/fields";

export type Change = { label: string; value: string; was: string };

/** Every value that a person can read, by its label. */
function readable({ title, text, recipe, frame }: Fields, t: Dictionary) {
  const { layout, prompt, ratio, quality, model, duration } = recipe ?? {};
  return new Map<string, string | null | undefined>([
    [t.cards.fields.title, title],
    [t.cards.fields.text, text],
    [t.recipe.prompt, prompt],
    ...optionsOf(t.recipe.words).map(([name, label]) => [label, layout?.[name]] as const),
    [t.recipe.composition, layout && t.recipe.compositions[layout.composition]],
    [t.recipe.ratio, ratio],
    [t.recipe.duration, duration ? t.seconds(duration) : null],
    [t.recipe.quality, quality && t.recipe.qualities[quality]],
    [t.recipe.model, model],
    [t.cards.fields.frame, frame && `x ${Math.round(frame.x)}, y ${Math.round(frame.y)}`],
  ]);
}

/** What an effect writes, beside what was there. `nodes` only puts names to the ids in it. */
export function changesOf(effect: Effect, nodes: ById<NodeView>, t: Dictionary): Change[] {
  const { action, before, after, inputs, node_id } = effect;
  if (action === "delete") return [];
  // How a new node is made is said once, in its heading.
  const recipe = { ...after.recipe, ...(effect.model && { model: null, duration: null, ratio: null }) };
  const written = action === "create" ? { text: after.text, recipe } : after;
  const old = readable(before, t);
  const changes = [...readable(written, t)].map(([label, value]) => ({
    label,
    value: value ?? "",
    was: old.get(label) ?? "",
  }));

  const takeName = (id?: string | null) => {
    const number = (nodes[node_id]?.takes.findIndex((take) => take.id === id) ?? -1) + 1;
    return number ? t.recipe.take(number) : "";
  };
  const listed = (all: Effect["inputs"]) => t.list(all.map(({ title, role }) => `${title} · ${t.recipe.roles[role]}`));
  const oldInputs = (before.inputs ?? []).map(({ node_id, role = "reference" }) => ({
    title: nodes[node_id] ? nameOf(nodes[node_id], t) : t.cards.deletedNode,
    role,
  }));
  changes.push({ label: t.cards.fields.take_id, value: takeName(after.take_id), was: takeName(before.take_id) });
  if (action !== "change" || after.inputs)
    changes.push({ label: t.recipe.inputs, value: listed(inputs), was: listed(oldInputs) });
  return changes.filter(({ value, was }) => value !== was);
}
