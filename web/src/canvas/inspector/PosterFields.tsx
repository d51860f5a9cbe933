import { useState } from "react";
import { LIMITS } from "../../api/limits";
import type { Layout } from "../../api/schema";
import { type Dictionary, useT } from "../../i18n";
import { optionsOf, Select, TextField } from "../../ui/fields";

const WIDE = ["headline", "subline", "note"];

export const firstLayout = (t: Dictionary): Layout => ({ composition: "burst", headline: t.recipe.firstHeadline });

export function PosterFields({ layout, onChange }: { layout: Layout; onChange: (layout: Layout) => void }) {
  const { recipe: t } = useT();
  // Retyping a headline passes through an empty one, which is not a layout yet and so is not saved.
  const [blankHeadline, setBlankHeadline] = useState<string>();
  function edit(name: keyof Dictionary["recipe"]["words"], value: string) {
    const isBlank = name === "headline" && !value.trim();
    setBlankHeadline(isBlank ? value : undefined);
    if (!isBlank) onChange({ ...layout, [name]: value });
  }
  const shown = { ...layout, headline: blankHeadline ?? layout.headline };
  return (
    <>
      {optionsOf(t.words).map(([name, label]) => (
        <TextField
          key={name}
          label={label}
          className={WIDE.includes(name) ? "col-span-2" : ""}
          maxLength={LIMITS.poster[name]}
          value={shown[name] ?? ""}
          onChange={(event) => edit(name, event.target.value)}
          onBlur={() => setBlankHeadline(undefined)}
        />
      ))}
      <Select
        label={t.composition}
        value={layout.composition}
        options={optionsOf(t.compositions)}
        onChange={(composition) => onChange({ ...layout, composition })}
      />
    </>
  );
}
