import { useState } from "react";
import { LIMITS } from "../../api/rules";
import type { Layout, NodeView } from "../../api/schema";
import { useBoard, useBoardState } from "../../board/context";
import { filled, markOf, retyped, valuesFor, wordsOn } from "../../board/facts";
import { type Dictionary, useT } from "../../i18n";
import { typeset } from "../../money/ordering";
import { LinesField, optionsOf, Select } from "../../ui/fields";
import { onEnter } from "../../ui/keys";
import { FactField, useFactLinks } from "./Facts";

const WIDE = ["headline", "subline", "note"];

type Props = { node: NodeView; layout: Layout; onType: (layout: Layout) => void; onPick: (layout: Layout) => void };

export const firstLayout = (t: Dictionary): Layout => ({ composition: "burst", headline: t.recipe.firstHeadline });

export function PosterFields({ node, layout, onType, onPick }: Props) {
  const { recipe: t } = useT();
  const board = useBoard();
  const values = useBoardState(({ nodes }) => valuesFor(node, nodes));
  const links = useFactLinks(node);
  // Retyping a headline passes through an empty one, which is not a layout yet and so is not saved.
  const [blankHeadline, setBlankHeadline] = useState<string>();
  // A field that is cut down to its fact stays the same field until it is left.
  const [focused, setFocused] = useState<string>();
  const written = { ...layout, headline: blankHeadline ?? layout.headline };
  function edit(name: keyof Dictionary["recipe"]["words"], typed: string) {
    const value = retyped(written[name] ?? "", values, typed);
    const isBlank = name === "headline" && !value.trim();
    setBlankHeadline(isBlank ? value : undefined);
    if (!isBlank) onType({ ...layout, [name]: value });
  }
  function done() {
    setBlankHeadline(undefined);
    typeset(board, node.id);
  }
  return (
    <>
      {optionsOf(t.words).map(([name, label]) => {
        const look = { label, className: WIDE.includes(name) ? "col-span-2" : "" };
        const link = links.find(({ role }) => written[name] === markOf(role));
        return link && name !== focused ? (
          <FactField key={name} link={link} {...look} />
        ) : (
          <LinesField
            key={name}
            {...look}
            maxLength={LIMITS.poster[name]}
            value={filled(written[name] ?? "", values)}
            onChange={(event) => edit(name, event.target.value)}
            onKeyDown={onEnter(done)}
            onFocus={() => setFocused(name)}
            onBlur={() => {
              setFocused(undefined);
              done();
            }}
          />
        );
      })}
      {links
        .filter(({ role }) => !wordsOn(layout).includes(markOf(role)))
        .map((link) => (
          <FactField
            key={link.node_id}
            link={link}
            label={t.withinWords(t.roles[link.role ?? "price"])}
            className="col-span-2"
          />
        ))}
      <Select
        label={t.composition}
        className="col-span-2"
        value={layout.composition}
        options={optionsOf(t.compositions)}
        onChange={(composition) => onPick({ ...layout, composition })}
      />
    </>
  );
}
