export type Piece = { text: string; fate: "kept" | "removed" | "added" };

// A line, or a sentence of one.
const END = /(?<=\n|[.!?] |[。！？])(?=[^\n])/;

export const replaced = (was: string, now: string): Piece[] => [
  { text: was, fate: "removed" },
  { text: now, fate: "added" },
];

/** What a change does to a text, in runs. Of a long run that stays, only the ends are given. */
export function compared(was: string, now: string): Piece[] {
  const old = was.split(END);
  const bare = old.map((text) => text.trim());
  const runs: { texts: string[]; fate: Piece["fate"] }[] = [];
  const push = (fate: Piece["fate"], texts: string[]) => texts.length && runs.push({ fate, texts });
  let [at, added] = [0, [] as string[]];
  function catchUp(to: number) {
    push("removed", old.slice(at, to));
    push("added", added);
    [at, added] = [to + 1, []];
  }
  for (const text of now.split(END)) {
    const found = bare.indexOf(text.trim(), at);
    if (found < 0) added.push(text);
    else {
      catchUp(found);
      const last = runs.at(-1);
      if (last?.fate === "kept") last.texts.push(text);
      else push("kept", [text]);
    }
  }
  catchUp(old.length);
  if (runs.every(({ fate }) => fate === "kept")) return replaced(was, now);
  return runs.map(({ fate, texts }) => ({
    fate,
    text: (fate === "kept" && texts.length > 3 ? [texts[0], "…\n", texts.at(-1)] : texts).join("").trimEnd(),
  }));
}
