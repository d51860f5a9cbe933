import { expect, test } from "vitest";
import { blocksOf } from "./blocks";

test.each([
  [["One"]],
  [["One\n\n", "Two\n\n\n", "Thr"]],
  [["```\na\n\nb\n\nc"]],
  [["```\na\n\nb\n```\n\n", "c"]],
  [["1. One\n\n   More of it\n\n", "2. Two"]],
])("a growing reply is set as %j", (blocks) => {
  expect(blocksOf(blocks.join(""))).toEqual(blocks);
});
