import { expect, test } from "vitest";
import { splitSettled } from "./settled";

test.each([
  ["One", ""],
  ["One\n\nTwo\n\nThr", "One\n\nTwo"],
  ["```\na\n\nb", ""],
  ["```\na\n```\n\nb", "```\na\n```"],
])("%j has settled as far as %j", (text, settled) => {
  expect(splitSettled(text)).toEqual([settled, text.slice(settled.length)]);
});
