import { useEffect, useState } from "react";

export function recall<T>(key: string): T | undefined {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export const recallAll = <T>(start: string): T[] =>
  Object.keys(localStorage)
    .filter((key) => key.startsWith(start))
    .flatMap((key) => recall<T>(key) ?? []);

export function remember(key: string, value: unknown) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // Storage is full. The value still lives in memory, and editing must go on.
  }
}

export const forget = (key: string) => localStorage.removeItem(key);

/** State that survives a reload. `blank` is a constant; setting it back frees the storage. */
export function useRemembered<T>(key: string, blank: T) {
  const [value, setValue] = useState(() => recall<T>(key) ?? blank);
  useEffect(() => (value === blank ? forget(key) : remember(key, value)), [key, value, blank]);
  return [value, setValue] as const;
}
