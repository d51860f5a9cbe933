import { useGuides } from "../api/queries";
import { LIMITS } from "../api/rules";
import type { NodeView } from "../api/schema";
import { useBoard } from "../board/context";
import { gistOf } from "../board/facts";
import { nameOf } from "../canvas/nodes/naming";
import { useT } from "../i18n";
import type { Draft } from "./draft";

// Few enough at first to leave roles and Skills in sight.
const MOST_NODES = { atFirst: 4, whenSought: 20 };
const DETAIL_LENGTH = 120;

export type Offer = { key: string; title: string; detail: string; kind: string; node?: NodeView; take: () => void };

/** What the words after an @ could mean: nodes, the closest and newest first, then roles and Skills. */
export function useOffers(draft: Draft, words?: string): Offer[] {
  const t = useT();
  const { store } = useBoard();
  const guides = useGuides();
  if (words === undefined) return [];
  const sought = words.toLowerCase();
  const taken = new Set(draft.nodes.map((node) => node.id));
  const nodes = Object.values(store.getState().nodes)
    .map((node) => ({ node, title: nameOf(node, t) }))
    .filter(({ node, title }) => !taken.has(node.id) && title.toLowerCase().replaceAll(" ", "").includes(sought))
    .sort((a, b) => (sought ? a.title.length - b.title.length : 0) || b.node.number - a.node.number)
    .slice(0, sought ? MOST_NODES.whenSought : MOST_NODES.atFirst)
    .map(({ node, title }) => ({
      key: node.id,
      node,
      title,
      detail: gistOf(node, store.getState().nodes).slice(0, DETAIL_LENGTH),
      kind: t.node.kinds[node.kind],
      take: () => draft.mention(node.id),
    }));
  const others = (draft.guides.length < LIMITS.guides ? guides : [])
    .filter(
      ({ name, title }) => !draft.guides.includes(name) && `${name} ${t.say(title)}`.toLowerCase().includes(sought),
    )
    .map(({ name, title, description, kind }) => ({
      key: name,
      title: t.say(title),
      detail: t.say(description),
      kind: t.settings.guideKinds[kind],
      take: () => draft.setGuides([...draft.guides, name]),
    }));
  return [...nodes, ...others];
}
