import { api, ok } from "../api/client";
import { continueConversation, refetch } from "../api/queries";
import { isWorking, watchedJobsEnd, withEvent } from "./events";
import { readFeed } from "./feed";
import { takeSeat } from "./seat";
import type { BoardStore } from "./store";

const CHECK_MS = 1500;
const IDLE_POLL_MS = 10_000;
const AFTER_SILENCE_MS = 20_000;

/** Keeps the store in step with the server: by its stream where possible, or else by asking. Returns what stops it. */
export function follow(store: BoardStore) {
  const stopped = new AbortController();
  const hasSeat = takeSeat(stopped.signal);
  let stream: AbortController | undefined;
  let isAlive = false;
  let streamAt = 0;
  let pollAt = Date.now() + CHECK_MS / 2;

  function reached() {
    if (!store.getState().disconnected) return;
    refetch("studio", "thread", "offer", "run", "live");
    store.set({ disconnected: false });
  }

  async function listen() {
    const { canvas, event_number } = store.getState();
    stream = new AbortController();
    await readFeed(`/api/canvases/${canvas.id}/events?after=${event_number}`, stream, {
      onAlive() {
        isAlive = true;
        reached();
      },
      onEvent: (event) => store.set(withEvent(store.getState(), event)),
      // However it ends, polling takes over and finds out whether the server is gone.
    }).catch(() => {});
    if (stream.signal.reason === "silent") streamAt = Date.now() + AFTER_SILENCE_MS;
    stream = undefined;
    isAlive = false;
  }

  async function poll() {
    pollAt = Infinity;
    await catchUp(store).then(reached, () => store.set({ disconnected: true }));
    const { conversations } = store.getState();
    const isIdle = document.hidden && !Object.values(conversations).some(isWorking);
    pollAt = Date.now() + (isIdle ? IDLE_POLL_MS : 0);
  }

  function check() {
    if (!isAlive && Date.now() >= pollAt) void poll();
    if (!hasSeat()) stream?.abort();
    else if (!stream && Date.now() >= streamAt) void listen();
  }

  check();
  const checking = setInterval(check, CHECK_MS);
  addEventListener("visibilitychange", check, stopped);
  return () => {
    clearInterval(checking);
    stopped.abort();
    stream?.abort();
  };
}

async function catchUp(store: BoardStore) {
  const { canvas, event_number: after } = store.getState();
  const params = { path: { canvas_id: canvas.id }, query: { after } };
  const change = await ok(api.GET("/api/canvases/{canvas_id}/changes", { params }));
  if (change) store.set(withEvent(store.getState(), change));
}

/** The agent goes on after its jobs only for a page that watched them end. */
export const continueWhenWatched = (store: BoardStore, approvedHere: Set<string>) =>
  store.subscribe((state, earlier) => {
    if (state.conversations === earlier.conversations) return;
    for (const now of Object.values(state.conversations)) {
      const before = earlier.conversations[now.id];
      if (!before || !watchedJobsEnd(before, now, approvedHere)) continue;
      store.set({ continuing: now.wait_id });
      continueConversation(now.id, now.wait_id).catch(() => store.set({ continuing: null }));
    }
  });
