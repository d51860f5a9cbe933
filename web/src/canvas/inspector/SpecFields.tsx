import { useStudio } from "../../api/queries";
import type { ModelView, Specs } from "../../api/schema";
import { useT } from "../../i18n";
import { optionsOf, Select } from "../../ui/fields";

type Props = {
  kind: ModelView["kind"] | "poster" | "cut";
  specs: Specs;
  /** A recipe may leave a choice open. A quote has made them all. */
  offersDefault?: boolean;
  onChange: (changes: Specs) => void;
};

/** Model, quality, ratio, duration and voice, with the choices that the connected models have. For a two-column grid. */
export function SpecFields({ kind, specs, offersDefault, onChange }: Props) {
  const t = useT();
  const studio = useStudio();
  const models = studio?.models.filter((model) => model.kind === kind) ?? [];
  const able = models.filter((model) => !specs.model || model.name === specs.model);

  function field<Name extends keyof Specs>(
    name: Name,
    offered: NonNullable<Specs[Name]>[],
    word: (value: NonNullable<Specs[Name]>) => string = String,
  ) {
    const chosen = specs[name];
    const values = [...new Set(chosen ? [...offered, chosen] : offered)];
    const options = values.map((value): [string, string] => [String(value), word(value)]);
    return (
      values.length > 0 && (
        <Select
          label={t.recipe[name]}
          className={name === "model" || name === "voice" ? "col-span-2" : ""}
          value={String(chosen ?? "")}
          options={offersDefault || !chosen ? [["", t.recipe.automatic], ...options] : options}
          onChange={(picked) => onChange({ [name]: values.find((value) => String(value) === picked) ?? null })}
        />
      )
    );
  }

  return (
    <>
      {field(
        "model",
        models.map((model) => model.name),
      )}
      {kind !== "audio" &&
        field(
          "quality",
          kind === "cut"
            ? optionsOf(t.recipe.qualities).map(([quality]) => quality)
            : able.flatMap((model) => model.qualities),
          (quality) => t.recipe.qualities[quality],
        )}
      {kind !== "audio" && field("ratio", able.length ? able.flatMap((model) => model.ratios) : (studio?.ratios ?? []))}
      {field(
        "duration",
        able.flatMap((model) => model.seconds),
        t.seconds,
      )}
      {field(
        "voice",
        able.flatMap((model) => model.voices),
      )}
    </>
  );
}
