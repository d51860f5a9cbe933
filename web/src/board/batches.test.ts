import { expect, test } from "vitest";
import type { NodeView } from "../api/schema";
import { type Batch, contested, type Operation, overlay, rebase, squash, update } from "./batches";

const batch = (id: string, ...operations: Operation[]): Batch => ({ id, madeAt: 0, operations });
const create: Operation = { op: "create", node_id: "note", kind: "text", fields: { text: "first" } };
const note = overlay({}, [batch("made", create)]).note as NodeView;
const theirs = { ...note, text: "theirs", versions: { ...note.versions, text: "other" } };
const refusal = { en: "No.", zh: "不行。" };

test("the next base is known before the server answers", () => {
  expect(note.versions).toEqual({ deleted: "made" });
  const edited = overlay({ note }, [batch("one", update(note, { text: "a" }))]).note as NodeView;
  expect(update(edited, { text: "ab" }).base).toEqual({ text: "one" });
});

test("a burst keeps the base that it began with", () => {
  const burst = squash([update(note, { text: "a" }), update(theirs, { text: "ab" })]);
  expect(burst).toEqual([{ op: "update", node_id: "note", fields: { text: "ab" }, base: { text: "" } }]);
});

test("a deletion names the content that was seen", () => {
  expect(update(theirs, { deleted: true }).base).toEqual({
    deleted: "made",
    shot: "",
    title: "",
    text: "other",
    recipe: "",
    inputs: "",
  });
});

test("unsaved words cover newer ones, and other nodes keep their identity", () => {
  const other = { ...note, id: "other" };
  const nodes = overlay({ note: theirs, other }, [batch("one", update(note, { text: "mine" }))]);
  expect(nodes.note?.text).toBe("mine");
  expect(nodes.other).toBe(other);
});

test("a creation whose event has arrived does not hide the saved node", () => {
  expect(overlay({ note: theirs }, [batch("made", create)]).note).toBe(theirs);
});

test("a refusal takes in only the batches that build on it", () => {
  const refused = { ...batch("one", update(note, { text: "a" })), refusal };
  const shown = overlay({ note }, [refused]).note as NodeView;
  const later = [batch("two", update(shown, { title: "Note" })), batch("three", update(shown, { text: "ab" }))];
  expect(contested([refused, ...later]).map(({ id }) => id)).toEqual(["one", "three"]);
});

test("kept words go on top of theirs, or into a new node if theirs is gone", () => {
  const mine = [update(note, { text: "mine" })];
  expect(rebase(mine, { note: theirs }, () => "new")).toEqual([update(theirs, { text: "mine" })]);
  expect(rebase(mine, {}, () => "new")).toEqual([
    { op: "create", node_id: "new", kind: "text", fields: { text: "mine" } },
  ]);
  expect(rebase([update(note, { deleted: true })], {}, () => "new")).toEqual([]);
});
