const plain = (letter: string) =>
  letter.normalize("NFKC").toLowerCase().replace(/[“”]/, '"').replace(/[‘’]/, "'").replace(/\s/g, "");

/** The text before, of and after a quote, which may differ from it in case, width and spacing. */
export function splitAt(text: string, quote: string) {
  const wanted = quote.split("").map(plain).join("");
  const letters = wanted ? text.split("").map(plain) : [];
  const found = letters.join("").indexOf(wanted);
  if (!wanted || found < 0) return [text];
  const places = letters.flatMap((letter, place) => Array<number>(letter.length).fill(place));
  const [start, end] = [places[found], (places[found + wanted.length - 1] ?? 0) + 1];
  return [text.slice(0, start), text.slice(start, end), text.slice(end)];
}
