import { useRef } from "react";
import { LIMITS } from "../../api/limits";
import type { NodeView, Recipe } from "../../api/schema";
import { update } from "../../board/batches";
import { useBoard } from "../../board/context";
import { useT } from "../../i18n";
import { optionsOf, Segments, TextArea } from "../../ui/fields";
import { firstLayout, PosterFields } from "./PosterFields";
import { SpecFields } from "./SpecFields";

export function RecipeFields({ node }: { node: NodeView }) {
  const t = useT();
  const { outbox } = useBoard();
  const { recipe } = node;
  const kind = node.kind === "video" || node.kind === "audio" ? node.kind : "image";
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
      {node.kind === "image" && (
        <div className="col-span-2">
          <Segments
            label={t.recipe.method}
            hideLabel
            value={recipe.layout ? "layout" : "model"}
            options={optionsOf({ model: t.recipe.byModel, layout: t.recipe.byLayout })}
            onChange={switchMethod}
          />
        </div>
      )}
      {recipe.layout ? (
        <PosterFields layout={recipe.layout} onChange={(layout) => edit({ layout })} />
      ) : (
        <TextArea
          label={kind === "audio" ? t.recipe.speech : t.recipe.prompt}
          placeholder={t.recipe.promptHints[kind]}
          rows={5}
          maxLength={LIMITS.prompt}
          className="col-span-2"
          value={recipe.prompt ?? ""}
          onChange={(event) => edit({ prompt: event.target.value || null })}
        />
      )}
      <SpecFields kind={recipe.layout ? "poster" : kind} specs={recipe} offersDefault onChange={edit} />
    </div>
  );
}
