import { expect, test } from "vitest";
import { compared } from "./pieces";

const shown = (was: string, now: string) => compared(was, now).map(({ fate, text }) => `${fate} ${text}`);

test("only the lines and sentences that change are marked", () => {
  expect(shown("a\nb\nc\nd\ne", "a\nb\nc\nd\nnew\ne\nlast")).toEqual([
    "kept a\n…\nd",
    "added new",
    "kept e",
    "added last",
  ]);
  expect(shown("Rain. On 8 May. Dusk.", "Rain. On 9 May. Dusk.")).toEqual([
    "kept Rain.",
    "removed On 8 May.",
    "added On 9 May.",
    "kept Dusk.",
  ]);
});

test("a change of order or of spacing alone is still shown", () => {
  expect(shown("a\nb", "b\na")).toEqual(["removed a", "kept b", "added a"]);
  expect(shown("a\nb", "a\n\nb")).toEqual(["removed a\nb", "added a\n\nb"]);
});
