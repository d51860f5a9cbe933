import { expect, test } from "vitest";
import { splitAt } from "./quotes";

test.each([
  ["Say It’s\nred now", "it's  red", ["Say ", "It’s\nred", " now"]],
  ["…现价¥99元。", "￥99 元", ["…现价", "¥99元", "。"]],
  ["Nothing (here)", "there", ["Nothing (here)"]],
  ["No quote", "", ["No quote"]],
])("%s is split at %s", (text, quote, parts) => {
  expect(splitAt(text, quote)).toEqual(parts);
});
