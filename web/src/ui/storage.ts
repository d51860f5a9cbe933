import { useEffect, useState } from "react";

// Raise it when a stored shape changes, so that no page reads what it cannot understand.
const PREFIX = "v2:";

export function recall<T>(key: string): T | undefined {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export const recallAll = <T>(start: string): T[] =>
  Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX + start))
    .flatMap((key) => recall<T>(key.slice(PREFIX.length)) ?? []);

export function remember(key: string, value: unknown) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    // Storage is full. The value still lives in memory, and editing must go on.
  }
}

export const forget = (key: string) => localStorage.removeItem(PREFIX + key);

/** State that survives a reload. `blank` is a constant; setting it back frees the storage. */
export function useRemembered<T>(key: string, blank: T) {
  const [value, setValue] = useState(() => recall<T>(key) ?? blank);
  useEffect(() => (value === blank ? forget(key) : remember(key, value)), [key, value, blank]);
  return [value, setValue] as const;
}
