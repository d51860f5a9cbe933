import type { ItemView, Specs, Wish } from "../api/schema";

/** The candidates for one node. They share a request. */
export type Group = [ItemView, ...ItemView[]];
/** What the user has set for a node since the quote. */
export type Choice = { skipped?: boolean; count?: number; specs?: Specs };
export type Choices = Record<string, Choice>;

export function grouped(items: ItemView[]): Group[] {
  const groups = new Map<string, Group>();
  for (const item of items) {
    const group = groups.get(item.node_id);
    if (group) group.push(item);
    else groups.set(item.node_id, [item]);
  }
  return [...groups.values()];
}

/** Only specs that differ from the quote are sent, because the server writes them into the node's recipe. */
function wishFor(group: Group, { count = group.length, specs = {} }: Choice = {}) {
  const [{ node_id, request }] = group;
  const changed = Object.entries(specs).filter(([name, value]) => value && value !== request[name as keyof Specs]);
  return { node_id, count, specs: Object.fromEntries(changed) };
}

export function isChanged(group: Group, choice: Choice = {}) {
  const { count, specs } = wishFor(group, choice);
  return Boolean(choice.skipped) || count !== group.length || Object.keys(specs).length > 0;
}

export const wishesFor = (groups: Group[], choices: Choices): Wish[] =>
  groups.flatMap((group) => {
    const choice = choices[group[0].node_id];
    return choice?.skipped ? [] : [wishFor(group, choice)];
  });
