const FENCE = /^\s*(```|~~~)/gm;

/** A growing reply in blocks, so that only the last is set again. Never cuts through code or an item of a list. */
export function blocksOf(text: string) {
  const blocks: string[] = [];
  let isInCode = false;
  for (const piece of text.split(/(?<=\n\n)(?=\S)/)) {
    blocks.push(isInCode ? blocks.pop() + piece : piece);
    if ((piece.match(FENCE)?.length ?? 0) % 2) isInCode = !isInCode;
  }
  return blocks;
}
