import type { BoardChange, TypedText } from "../api/schema";

// The server greets at once and pings every 15 seconds. Longer silence means a proxy that buffers, or a dead line.
const GREETING_MS = 4000;
const SILENCE_MS = 40_000;

type Listener = { onAlive: () => void; onEvent: (event: BoardChange | TypedText) => void };

/** Reads an event stream until it ends. EventSource would hide the greeting and pings that show it to be alive. */
export async function readFeed(url: string, stop: AbortController, { onAlive, onEvent }: Listener) {
  const allow = (silence: number) => setTimeout(() => stop.abort("silent"), silence);
  let watchdog = allow(GREETING_MS);
  try {
    const response = await fetch(url, { signal: stop.signal, cache: "no-store" });
    if (!response.ok || !response.body) return;
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      clearTimeout(watchdog);
      watchdog = allow(SILENCE_MS);
      onAlive();
      const lines = (rest + part.value).split("\n");
      rest = lines.pop() ?? "";
      for (const line of lines) if (line.startsWith("data:")) onEvent(JSON.parse(line.slice("data:".length)));
    }
  } finally {
    clearTimeout(watchdog);
  }
}
