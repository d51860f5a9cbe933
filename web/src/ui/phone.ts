import { useSyncExternalStore } from "react";

// Below Tailwind's `md`.
const narrow = matchMedia("(width < 48rem)");

function watch(onChange: () => void) {
  narrow.addEventListener("change", onChange);
  return () => narrow.removeEventListener("change", onChange);
}

export const useIsPhone = () => useSyncExternalStore(watch, () => narrow.matches);
