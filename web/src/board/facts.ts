import type { Layout, NodeView } from "../api/schema";
import type { ById } from "./events";

/** What each mark of a recipe, such as {price}, stands for. */
type Values = Record<string, string>;

const MARK = /(\{\w+\})/;

export const markOf = (role = "") => `{${role}}`;

/** The server's, under any that are being typed. */
export function valuesFor(node: NodeView, nodes: ById<NodeView>): Values {
  const facts = node.inputs.filter(({ node_id }) => nodes[node_id]?.kind === "fact");
  const typed = facts.map(({ node_id, role }) => [markOf(role), nodes[node_id]?.text ?? ""]);
  // Only the server reads the amount out of a price, so an unsaved copy does not have it yet.
  return { "{amount}": "…", ...node.marks, ...Object.fromEntries(typed) };
}

const piecesOf = (text: string, values: Values) =>
  text.split(MARK).map((written) => ({ written, shown: MARK.test(written) ? (values[written] ?? written) : written }));

export const filled = (text: string, values: Values) =>
  piecesOf(text, values)
    .map(({ shown }) => shown)
    .join("");

/** Carries an edit of the filled text over to the written one. A mark stays unless its value was typed into. */
export function retyped(text: string, values: Values, typed: string) {
  const was = filled(text, values);
  const most = Math.min(was.length, typed.length);
  let [head, tail] = [0, 0];
  while (head < most && was[head] === typed[head]) head++;
  while (head + tail < most && was.at(-1 - tail) === typed.at(-1 - tail)) tail++;
  let [before, after, at] = ["", "", 0];
  for (const { written, shown } of piecesOf(text, values)) {
    const [start, end, resumes] = [at, at + shown.length, was.length - tail];
    if (end <= head) before += written;
    else if (start >= resumes) after += written;
    else {
      before += shown.slice(0, Math.max(head - start, 0));
      after += shown.slice(resumes - start);
    }
    at = end;
  }
  return before + typed.slice(head, typed.length - tail) + after;
}

export function wordsOn(layout?: Layout | null) {
  const { composition: _, style: __, pixels: ___, ...words } = layout ?? {};
  return Object.values<string>(words);
}

/** What a node says, in a line. */
export const gistOf = (node: NodeView, nodes: ById<NodeView>) =>
  node.text || filled(node.recipe.layout?.headline ?? node.recipe.prompt ?? "", valuesFor(node, nodes));

export const usersOf = (id: string, nodes: ById<NodeView>) =>
  Object.values(nodes).filter((node) => node.inputs.some((input) => input.node_id === id));
