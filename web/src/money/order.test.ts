import { expect, test } from "vitest";
import type { ItemView } from "../api/schema";
import { type Group, grouped, isChanged, wishesFor } from "./order";

const item = (node_id: string) => ({ node_id, request: { ratio: "1:1", quality: "low" } }) as ItemView;
const groups = grouped([item("dawn"), item("dusk"), item("dawn")]);
const dawn = groups[0] as Group;

test("a choice that is set back is no change", () => {
  expect(isChanged(dawn, { skipped: false, count: 2, specs: { ratio: "1:1" } })).toBe(false);
  for (const choice of [{ skipped: true }, { count: 1 }, { specs: { duration: 5 } }])
    expect(isChanged(dawn, choice)).toBe(true);
});

test("wishes keep the candidates, and name only the specs that differ", () => {
  const choices = { dawn: { specs: { ratio: "1:1", quality: "high" } }, dusk: { skipped: true } } as const;
  expect(wishesFor(groups, choices)).toEqual([{ node_id: "dawn", count: 2, specs: { quality: "high" } }]);
});
