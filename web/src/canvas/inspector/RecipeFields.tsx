import { useRef } from "react";
import { useStudio } from "../../api/queries";
import type { NodeView, Recipe } from "../../api/schema";
import { update } from "../../board/batches";
import { useBoard } from "../../board/context";
import { useT } from "../../i18n";
import { optionsOf, Segments, Select, TextArea } from "../../ui/fields";
import { firstLayout, PosterFields } from "./PosterFields";

export function RecipeFields({ node }: { node: NodeView }) {
  const t = useT();
  const { outbox } = useBoard();
  const ratios = useStudio()?.ratios ?? [];
  const { recipe } = node;
  const edit = (changes: Recipe) => outbox.type(update(node, { recipe: { ...recipe, ...changes } }));

  // A recipe is a prompt or a layout. The other is held here, so that a look at it loses no words.
  const setAside = useRef<Recipe>(undefined);
  function switchMethod() {
    const other = setAside.current ?? (recipe.layout ? {} : { layout: firstLayout(t) });
    setAside.current = recipe;
    outbox.commit([update(node, { recipe: { ...other, ratio: recipe.ratio } })]);
  }

  return (
    <div className="grid grid-cols-2 gap-2.5">
      <div className="col-span-2">
        <Segments
          label={t.recipe.method}
          hideLabel
          value={recipe.layout ? "layout" : "model"}
          options={optionsOf({ model: t.recipe.byModel, layout: t.recipe.byLayout })}
          onChange={switchMethod}
        />
      </div>
      {recipe.layout ? (
        <PosterFields layout={recipe.layout} onChange={(layout) => edit({ layout })} />
      ) : (
        <>
          <TextArea
            label={t.recipe.prompt}
            placeholder={t.recipe.promptHint}
            rows={5}
            className="col-span-2"
            value={recipe.prompt ?? ""}
            onChange={(event) => edit({ prompt: event.target.value || null })}
          />
          <Select
            label={t.recipe.quality}
            value={recipe.quality ?? ""}
            options={optionsOf({ "": t.recipe.automatic, ...t.recipe.qualities })}
            onChange={(quality) => edit({ quality: quality || null })}
          />
        </>
      )}
      <Select<(typeof ratios)[number] | "">
        label={t.recipe.ratio}
        value={recipe.ratio ?? ""}
        options={[["", t.recipe.automatic], ...ratios.map((ratio): [typeof ratio, string] => [ratio, ratio])]}
        onChange={(ratio) => edit({ ratio: ratio || null })}
      />
    </div>
  );
}
