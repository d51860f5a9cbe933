// A word with its spaces, or one character of a script that breaks anywhere.
const PIECES = /\n|[^\s\u2e80-\uffef]{1,24} *|[^\n]/gu;

/** The first `most` lines of a text, broken to a width. */
export function wrap(text: string, width: number, most: number, measure: (piece: string) => number) {
  const lines = [{ text: "", width: 0 }];
  for (const [piece] of text.matchAll(PIECES)) {
    const line = lines[lines.length - 1] as (typeof lines)[number];
    const size = piece === "\n" ? 0 : measure(piece);
    if (piece !== "\n" && (!line.text || line.width + size <= width)) {
      line.text += piece;
      line.width += size;
    } else if (lines.length >= most) break;
    else lines.push({ text: piece.trimStart(), width: size });
  }
  return lines;
}

export function shorten(text: string, width: number, measure: (piece: string) => number) {
  const whole = measure(text);
  if (whole <= width) return text;
  const letters = [...text];
  let kept = Math.floor((letters.length * width) / whole);
  while (kept > 0 && measure(`${letters.slice(0, kept).join("")}…`) > width) kept--;
  return `${letters.slice(0, kept).join("")}…`;
}
