import type { NodeView } from "../api/schema";

const LEAD = 24;

function wordsOf({ text, recipe }: NodeView) {
  const { composition: _, ...poster } = recipe.layout ?? {};
  return [text, recipe.prompt, ...Object.values(poster)].filter(Boolean).join(" ");
}

/** The nodes that hold every word of the query, those named so first, each with the passage that matched. */
export function find(nodes: NodeView[], query: string) {
  const terms = query.toLowerCase().split(/\s+/).filter(Boolean);
  const found = nodes.flatMap((node) => {
    const words = wordsOf(node);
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
