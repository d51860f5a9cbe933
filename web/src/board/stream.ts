import { continueConversation, refetch } from "../api/queries";
import { isWorking, watchedJobsEnd, withEvent } from "./events";
import type { BoardStore } from "./store";

const CHECK_MS = 1500;

/** Keeps the store in step with the server. Returns the function that stops it. */
export function follow(store: BoardStore) {
  let source: EventSource | undefined;

  function close() {
    source?.close();
    source = undefined;
  }

  function open() {
    const { canvas, event_number } = store.getState();
    source = new EventSource(`/api/canvases/${canvas.id}/events?after=${event_number}`);
    source.onmessage = ({ data }) => store.set(withEvent(store.getState(), JSON.parse(data)));
    source.onopen = () => {
      if (store.getState().disconnected) refetch("studio", "thread", "offer", "run", "live");
      store.set({ disconnected: false });
    };
    // A browser gives up for good on some errors, so reconnecting is left to `check`.
    source.onerror = () => {
      close();
      store.set({ disconnected: true });
      // An event source hides its status. An ordinary request shows whether the sign-in has ended.
      refetch("studio");
    };
  }

  // Browsers allow six connections to a host, so a hidden tab gives its own up unless the agent is at work.
  function check() {
    if (document.hidden && !Object.values(store.getState().conversations).some(isWorking)) close();
    else if (!source) open();
  }

  check();
  const checking = setInterval(check, CHECK_MS);
  document.addEventListener("visibilitychange", check);
  return () => {
    clearInterval(checking);
    document.removeEventListener("visibilitychange", check);
    close();
  };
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
