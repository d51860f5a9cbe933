import { expect, test } from "vitest";
import { retyped } from "./facts";

test.each([
  ["Just ¥99 today", "Just {price} today"],
  ["Only ¥99!", "Only {price}!"],
  ["Only ¥99, today", "Only {price}, today"],
  ["Only ¥89 today", "Only ¥89 today"],
  ["Only ¥9 today", "Only ¥9 today"],
  ["", ""],
])("typing %j keeps the marks that it did not touch", (typed, written) => {
  expect(retyped("Only {price} today", { "{price}": "¥99" }, typed)).toBe(written);
});
