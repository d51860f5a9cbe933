/** A growing reply as its finished blocks, which need not be set again, and the rest. Never cuts through code. */
export function splitSettled(text: string): [settled: string, growing: string] {
  const settled = text.slice(0, Math.max(0, text.lastIndexOf("\n\n")));
  const isInCode = (settled.match(/^\s*(```|~~~)/gm)?.length ?? 0) % 2 === 1;
  return isInCode ? ["", text] : [settled, text.slice(settled.length)];
}
