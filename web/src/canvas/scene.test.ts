import { expect, test } from "vitest";
import type { Fields, NodeView } from "../api/schema";
import { overlay, update } from "../board/batches";
import { shapeOf, withShapes } from "../board/shapes";
import { copyOf, creations } from "./copies";
import { find } from "./finding";
import { hitAt } from "./input/hits";
import { sceneOf } from "./scene";

const frame = (x: number, y = 0, width = 200, height = 200) => ({ x, y, width, height });
const create = (node_id: string, kind: NodeView["kind"], fields: Fields) => ({
  op: "create" as const,
  node_id,
  kind,
  fields,
});
const operations = [
  create("shot", "image", { frame: frame(400), inputs: [{ node_id: "note" }], recipe: { prompt: "A calm harbour" } }),
  create("note", "text", { frame: frame(0), title: "Harbour", group_id: "group" }),
  create("group", "group", { frame: frame(-50, -50, 300, 300) }),
];
const nodes = overlay({}, [{ id: "made", madeAt: 0, operations }]);
const shot = nodes.shot as NodeView;

test.each([
  [100, 100, "body note"],
  [100, 230, "body group"],
  [100, -10, "title note"],
  [205, 100, "port note"],
  [300, 103, "edge note>shot"],
  [602, 202, "grip shot"],
  [300, 150, undefined],
])("at %d, %d is %s", (x, y, wanted) => {
  const hit = hitAt(sceneOf(nodes), { x, y }, 1, new Set(["shot"]));
  expect(hit && `${hit.part} ${hit.id}`).toBe(wanted);
});

test("copies come after what they name, and an input that is not here is dropped", () => {
  let count = 0;
  const place = { by: { x: 0, y: 0 }, nodes: {}, newId: () => `new${count++}`, groupFor: () => "" };
  expect(creations(Object.values(nodes).map(copyOf), place)).toMatchObject([
    { kind: "group" },
    { kind: "text", fields: { group_id: "new0" } },
    { kind: "image", fields: { inputs: [{ node_id: "new1" }] } },
  ]);
  expect(creations([copyOf(shot)], place)[0]?.fields?.inputs).toEqual([]);
});

test("a ratio chosen here reshapes the frame, and one chosen elsewhere is fitted into it", () => {
  const recipe = { ratio: "4:5" } as const;
  expect(withShapes([update(shot, { recipe })], nodes)).toEqual([
    update(shot, { recipe, frame: frame(400, 0, 200, 250) }),
  ]);
  expect(shapeOf({ ...shot, recipe })).toEqual(frame(400, 0, 160, 200));
});

test("a search puts names before prompts, and wants every word", () => {
  const ids = (query: string) => find(Object.values(nodes), query).map(({ node }) => node.id);
  expect(ids("HARB")).toEqual(["note", "shot"]);
  expect(ids("harbour calm")).toEqual(["shot"]);
});
