import { expect, test } from "vitest";
import type { BoardChange, ConversationView, MessageView, TypedText } from "../api/schema";
import { fromBoard, watchedJobsEnd, withEvent, withThread } from "./events";

const talk = (status: ConversationView["status"], open_card_id: string | null = null): ConversationView => ({
  ...{ id: "talk", canvas_id: "canvas", title: "", created_at: "", halt: null, wait_id: null, plan: [] },
  status,
  open_card_id,
});
const reply = (text: string): MessageView => ({
  ...{ id: "reply", conversation_id: "talk", number: 1, attachments: [], selection: [], card: null },
  ...{ guides: [], activity: [], looked: null, usage: null },
  author: "agent",
  text,
});
const board = {
  canvas: { id: "canvas", name: "", created_at: "", trashed: false },
  spent: [],
  held: [],
  nodes: [],
  jobs_at_work: 0,
  jobs_needing_you: 0,
  run: null,
};
const change = (
  event_number: number,
  conversations: ConversationView[],
  messages: MessageView[] = [],
): BoardChange => ({
  ...board,
  type: "change",
  removed_node_ids: [],
  event_number,
  conversations,
  messages,
});
const typing = (text: string, starts = false): TypedText => ({
  type: "typing",
  id: "reply",
  conversation_id: "talk",
  starts,
  text,
});
const thinking = fromBoard({ ...board, event_number: 1, conversations: [talk("thinking")] });

test("older data never replaces newer, whichever way it comes", () => {
  const streamed = withEvent(thinking, change(5, [talk("idle")], [reply("new")]));
  const lateThread = withThread(streamed, {
    event_number: 3,
    conversation: talk("thinking"),
    messages: [reply("old")],
    earlier: null,
  });
  const fetched = withThread(thinking, {
    event_number: 5,
    conversation: talk("idle"),
    messages: [reply("new")],
    earlier: null,
  });
  const lateEvent = withEvent(fetched, change(3, [talk("thinking")], [reply("old")]));
  for (const known of [lateThread, lateEvent]) {
    expect([known.conversations.talk?.status, known.messages.reply?.text]).toEqual(["idle", "new"]);
  }
  expect(lateEvent.event_number).toBe(3);
  expect(withEvent(streamed, change(5, [talk("halted")]))).toBe(streamed);
});

test("a reply starts over after a reconnect", () => {
  const known = [typing("He", true), typing("llo"), typing("Hello", true), typing("!")].reduce(withEvent, thinking);
  expect(known.typing.talk?.text).toBe("Hello!");
});

test("typed text goes when its message arrives or the turn ends", () => {
  const known = withEvent(thinking, typing("Hel", true));
  const stored = withEvent(known, change(2, [talk("thinking")], [reply("Hello")]));
  expect(withEvent(stored, typing("lo")).typing).toEqual({});
  expect(withEvent(known, change(2, [talk("halted")])).typing).toEqual({});
});

test("only a page that watched or approved the jobs continues", () => {
  const ready = talk("results_ready");
  expect(watchedJobsEnd(talk("waiting_for_jobs"), ready, new Set())).toBe(true);
  expect(watchedJobsEnd(talk("waiting_for_you", "card"), ready, new Set(["card"]))).toBe(true);
  expect(watchedJobsEnd(talk("waiting_for_you", "card"), ready, new Set())).toBe(false);
  expect(watchedJobsEnd(ready, ready, new Set(["card"]))).toBe(false);
});
