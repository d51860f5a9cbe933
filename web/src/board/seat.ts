import { newId } from "../api/client";

// A browser allows six connections to a host across all its tabs, and ordinary requests need some.
const SEATS = 3;

/** Only the few tabs that were used last may hold a stream open. Web Locks are missing over plain HTTP. */
export function takeSeat(signal: AbortSignal) {
  const channel = new BroadcastChannel("seats");
  const me = newId();
  const later = new Set<string>();
  const tell = (wants: boolean) => channel.postMessage({ tab: me, wants });
  function claim() {
    later.clear();
    tell(!document.hidden);
  }
  channel.onmessage = ({ data }: MessageEvent<{ tab: string; wants: boolean }>) =>
    data.wants ? later.add(data.tab) : later.delete(data.tab);
  for (const use of ["focus", "pointerdown", "visibilitychange"])
    addEventListener(use, claim, { signal, capture: true });
  signal.addEventListener("abort", () => {
    tell(false);
    channel.close();
  });
  claim();
  return () => !document.hidden && later.size < SEATS;
}
