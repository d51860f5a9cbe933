import type { NodeView } from "../api/schema";
import type { ById } from "../board/events";
import { filled, valuesFor, wordsOn } from "../board/facts";

const LEAD = 24;

function wordsOf(node: NodeView, nodes: ById<NodeView>) {
  const { text, recipe, shot } = node;
  const written = [text, recipe.prompt, ...wordsOn(recipe.layout), shot?.dialogue];
  return filled(written.filter(Boolean).join(" "), valuesFor(node, nodes));
}

/** The nodes that hold every word of the query, those named so first, each with the passage that matched. */
export function find(nodes: NodeView[], query: string) {
  const terms = query.toLowerCase().split(/\s+/).filter(Boolean);
  const byId = Object.fromEntries(nodes.map((node) => [node.id, node]));
  const found = nodes.flatMap((node) => {
    const words = wordsOf(node, byId);
    const [name, body] = [(node.title || `#${node.number}`).toLowerCase(), words.toLowerCase()];
    if (!terms.every((term) => name.includes(term) || body.includes(term))) return [];
    const at = body.indexOf(terms[0] ?? "");
    const space = body.indexOf(" ", at - LEAD);
    const start = at <= LEAD ? 0 : space >= 0 && space < at ? space + 1 : at - LEAD / 2;
    const passage = (start ? "…" : "") + words.slice(start, start + 120);
    return { node, passage, isNamed: terms.every((term) => name.includes(term)) };
  });
  return found.sort((a, b) => Number(b.isNamed) - Number(a.isNamed));
}
