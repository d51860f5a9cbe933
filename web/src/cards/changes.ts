import type { Effect, Fields } from "../api/schema";
import type { Dictionary } from "../i18n";
import { optionsOf } from "../ui/fields";

export type Change = { label: string; value: string; was: string; inputs?: Effect["inputs"] };

/** The default role goes without saying. */
export const roleNote = (role: keyof Dictionary["recipe"]["roles"], t: Dictionary) =>
  role === "reference" ? "" : ` · ${t.recipe.roles[role]}`;

/** Every value that a person can read, by its label. */
function readable({ title, text, recipe, shot, frame }: Fields, kind: Effect["kind"], t: Dictionary) {
  const { layout, cut, prompt, ratio, quality, model, duration, voice } = recipe ?? {};
  const { type, placement, emphasis, colours } = layout?.style ?? {};
  const { choices } = t.style;
  return new Map<string, string | null | undefined>([
    [t.cards.fields.title, title],
    [kind === "fact" ? t.cards.value : kind === "subject" ? t.subject.looks : t.cards.fields.text, text],
    [kind === "audio" ? t.recipe.speech : t.recipe.prompt, prompt],
    ...optionsOf(t.recipe.words).map(([name, label]) => [label, layout?.[name]] as const),
    [t.recipe.composition, layout && t.recipe.compositions[layout.composition]],
    [t.style.type, type && choices.type[type]],
    [t.style.placement, placement && choices.placement[placement]],
    [t.style.emphasis, emphasis && choices.emphasis[emphasis]],
    [t.style.colours, colours && t.list(colours)],
    [t.style.pixels, layout?.pixels],
    [t.recipe.captions, cut && t.recipe.cuts[cut]],
    [t.cards.fields.shot, shot?.number ? String(shot.number) : null],
    [t.shots.columns.lines, shot?.lines?.join("\n")],
    [t.shots.columns.dialogue, shot?.dialogue],
    [t.shots.columns.seconds, shot?.seconds ? t.seconds(shot.seconds) : null],
    [t.recipe.ratio, layout?.pixels ? null : ratio],
    [t.recipe.duration, duration ? t.seconds(duration) : null],
    [t.recipe.quality, quality && t.recipe.qualities[quality]],
    [t.recipe.model, model],
    [t.recipe.voice, voice],
    [t.cards.fields.frame, frame && `x ${Math.round(frame.x)}, y ${Math.round(frame.y)}`],
  ]);
}

/** What an effect writes, beside what was there. */
export function changesOf(effect: Effect, t: Dictionary): Change[] {
  const { action, kind, before, after, inputs } = effect;
  if (action === "delete") return [];
  // How a new node is made is said once, in its heading.
  const recipe = { ...after.recipe, ...(effect.model && { model: null, duration: null, ratio: null }) };
  const written = action === "create" ? { text: after.text, recipe, shot: { dialogue: after.shot?.dialogue } } : after;
  const old = readable(before, kind, t);
  const changes: Change[] = [...readable(written, kind, t)].map(([label, value]) => ({
    label,
    value: value ?? "",
    was: old.get(label) ?? "",
  }));

  const takeName = (number?: number | null) => (after.take_id && number ? t.recipe.take(number) : "");
  const listed = (all: Effect["inputs"] = []) => t.list(all.map(({ title, role }) => title + roleNote(role, t)));
  changes.push({ label: t.cards.fields.take_id, value: takeName(effect.take), was: takeName(effect.take_before) });
  if (action !== "change" || after.inputs)
    changes.push({
      label: t.recipe.inputs,
      value: listed(inputs),
      inputs,
      was: after.inputs ? listed(effect.inputs_before) : "",
    });
  return changes.filter(({ value, was }) => value !== was);
}
