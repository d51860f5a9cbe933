import type { RequestView } from "../api/schema";
import type { Dictionary } from "../i18n";

export const specsOf = ({ model, size, quality }: RequestView, t: Dictionary) =>
  [model, size.join("×"), quality && t.labelled(t.recipe.quality, t.recipe.qualities[quality])]
    .filter(Boolean)
    .join(" · ");
