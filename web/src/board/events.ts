import { replaceEqualDeep } from "@tanstack/react-query";
import type {
  BoardChange,
  BoardView,
  ConversationView,
  MessageView,
  NodeView,
  ThreadView,
  TypedText,
} from "../api/schema";

export type ById<T> = Record<string, T>;

/** What the server has told this page about one canvas. */
export type Known = Omit<BoardView, "nodes" | "conversations"> & {
  savedNodes: ById<NodeView>;
  conversations: ById<ConversationView>;
  messages: ById<MessageView>;
  /** The event number of each conversation and message: fetched threads and the stream overtake each other. */
  asOf: ById<number>;
  /** The reply being written, by conversation. */
  typing: ById<{ id: string; text: string }>;
};

const byId = <T extends { id: string }>(items: T[]) => Object.fromEntries(items.map((item) => [item.id, item]));

export function fromBoard({ nodes, conversations, ...board }: BoardView): Known {
  const blank = { ...board, savedNodes: byId(nodes), conversations: {}, messages: {}, asOf: {}, typing: {} };
  return withTalk(blank, board.event_number, conversations, []);
}

export const withThread = (known: Known, thread: ThreadView) =>
  withTalk(known, thread.event_number, [thread.conversation], thread.messages);

export const withEvent = (known: Known, event: BoardChange | TypedText) =>
  event.type === "change" ? withChange(known, event) : withTyping(known, event);

function withChange(known: Known, change: BoardChange): Known {
  const { type: _, nodes, removed_node_ids, conversations, messages, ...heading } = change;
  if (heading.event_number <= known.event_number) return known;
  const savedNodes =
    nodes.length || removed_node_ids.length ? { ...known.savedNodes, ...byId(nodes) } : known.savedNodes;
  for (const id of removed_node_ids) delete savedNodes[id];
  return withTalk({ ...known, ...heading, savedNodes }, heading.event_number, conversations, messages);
}

function withTyping(known: Known, { id, conversation_id, starts, text }: TypedText): Known {
  if (known.messages[id]) return known;
  const earlier = known.typing[conversation_id];
  const before = !starts && earlier?.id === id ? earlier.text : "";
  return { ...known, typing: { ...known.typing, [conversation_id]: { id, text: before + text } } };
}

function withTalk(known: Known, number: number, talks: ConversationView[], said: MessageView[]): Known {
  const isNews = ({ id }: { id: string }) => number >= (known.asOf[id] ?? 0);
  const conversations = { ...known.conversations, ...byId(talks.filter(isNews)) };
  const news = said.filter(isNews).map((each) => replaceEqualDeep(known.messages[each.id], each));
  const messages = news.length ? { ...known.messages, ...byId(news) } : known.messages;
  const stamps = [...talks, ...said].filter(isNews).map(({ id }) => [id, number]);
  const typing = Object.entries(known.typing).filter(
    ([id, reply]) => conversations[id]?.status === "thinking" && !messages[reply.id],
  );
  const asOf = { ...known.asOf, ...Object.fromEntries(stamps) };
  return { ...known, conversations, messages, asOf, typing: Object.fromEntries(typing) };
}

export const isWorking = ({ status }: ConversationView) => status === "thinking" || status === "waiting_for_jobs";

/** Quick jobs can end before any event shows them running, so an approval made here counts as watching. */
export const watchedJobsEnd = (before: ConversationView, now: ConversationView, approvedHere: Set<string>) =>
  now.status === "results_ready" && (isWorking(before) || approvedHere.has(before.open_card_id ?? ""));
