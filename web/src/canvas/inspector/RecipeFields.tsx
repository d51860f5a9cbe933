import { Proportions } from "lucide-react";
import { useRef } from "react";
import { api, at, ok } from "../../api/client";
import { LIMITS } from "../../api/rules";
import type { Layout, NodeView, Recipe } from "../../api/schema";
import { update } from "../../board/batches";
import { useBoard, useBoardState } from "../../board/context";
import { filled, markOf, retyped, valuesFor } from "../../board/facts";
import { useT } from "../../i18n";
import { typeset } from "../../money/ordering";
import { Button, singly } from "../../ui/Button";
import { optionsOf, Segments, TextArea } from "../../ui/fields";
import { FactField, useFactLinks } from "./Facts";
import { firstLayout, PosterFields } from "./PosterFields";
import { PosterStyle } from "./PosterStyle";
import { SpecFields } from "./SpecFields";

type Props = { node: NodeView; edit: (changes: Recipe) => void };

export function RecipeFields({ node }: { node: NodeView }) {
  const t = useT();
  const { outbox } = useBoard();
  const { recipe } = node;
  const edit = (changes: Recipe) => outbox.type(update(node, { recipe: { ...recipe, ...changes } }));
  const isFree = Boolean(recipe.layout || recipe.cut);

  // A recipe is for a model or for a built-in renderer. The other is held here, so that a look at it loses no words.
  const setAside = useRef<Recipe>(undefined);
  function switchMethod() {
    const fresh: Recipe = isFree ? {} : node.kind === "image" ? { layout: firstLayout(t) } : { cut: "captions" };
    const other = setAside.current ?? fresh;
    setAside.current = recipe;
    outbox.commit([update(node, { recipe: { ...other, ratio: recipe.ratio } })]);
  }
  const methods =
    node.kind === "image"
      ? { model: t.recipe.byModel, free: t.recipe.byLayout }
      : { model: t.recipe.byVideoModel, free: t.recipe.byCut };

  return (
    <div className="grid grid-cols-2 gap-2.5">
      {node.kind !== "audio" && (
        <div className="col-span-2">
          <Segments
            label={t.recipe.method}
            hideLabel
            value={isFree ? "free" : "model"}
            options={optionsOf(methods)}
            onChange={switchMethod}
          />
        </div>
      )}
      {recipe.layout ? (
        <Poster {...{ node, edit }} layout={recipe.layout} />
      ) : recipe.cut ? (
        <Cut {...{ node, edit }} />
      ) : (
        <Prompt {...{ node, edit }} />
      )}
    </div>
  );
}

function Poster({ node, layout, edit }: Props & { layout: Layout }) {
  const t = useT();
  const board = useBoard();
  function pick(changes: Recipe) {
    edit(changes);
    typeset(board, node.id);
  }
  const onPick = (layout: Layout) => pick({ layout });
  const makeAllSizes = () =>
    board.outbox.ask((id) => ok(api.POST("/api/nodes/{node_id}/sizes", { ...at({ node_id: node.id }), body: { id } })));
  return (
    <>
      <PosterFields {...{ node, layout, onPick }} onType={(layout) => edit({ layout })} />
      <SpecFields
        kind="poster"
        specs={node.recipe}
        offersDefault
        onChange={(specs) => pick({ ...specs, layout: { ...layout, pixels: null } })}
      />
      <Button className="h-8.5 self-end" title={t.style.allSizesHint} onClick={singly(() => makeAllSizes())}>
        <Proportions /> {t.style.allSizes}
      </Button>
      <div className="col-span-2">
        <PosterStyle {...{ layout, onPick }} />
      </div>
    </>
  );
}

function Cut({ node: { recipe }, edit }: Props) {
  const { recipe: t } = useT();
  return (
    <>
      <div className="col-span-2">
        <Segments
          label={t.captions}
          value={recipe.cut ?? "plain"}
          options={optionsOf(t.cuts)}
          onChange={(cut) => edit({ cut })}
        />
      </div>
      <SpecFields kind="cut" specs={recipe} offersDefault onChange={edit} />
    </>
  );
}

function Prompt({ node, edit }: Props) {
  const { recipe: t } = useT();
  const kind = node.kind === "video" || node.kind === "audio" ? node.kind : "image";
  const values = useBoardState(({ nodes }) => valuesFor(node, nodes));
  const prompt = node.recipe.prompt ?? "";
  const isUnshown = (role = "") => node.unshown_facts.includes(role) && !prompt.includes(markOf(role));
  return (
    <>
      <TextArea
        label={kind === "audio" ? t.speech : t.prompt}
        placeholder={t.promptHints[kind]}
        rows={5}
        maxLength={LIMITS.prompt}
        className="col-span-2"
        value={filled(prompt, values)}
        onChange={(event) => edit({ prompt: retyped(prompt, values, event.target.value) || null })}
      />
      {useFactLinks(node).map((link) =>
        !isUnshown(link.role) ? (
          <FactField key={link.node_id} link={link} className="col-span-2" />
        ) : (
          <Button key={link.node_id} size="small" onClick={() => edit({ prompt: prompt + markOf(link.role) })}>
            {t.insert(t.roles[link.role ?? "price"])}
          </Button>
        ),
      )}
      <SpecFields kind={kind} specs={node.recipe} offersDefault onChange={edit} />
    </>
  );
}
