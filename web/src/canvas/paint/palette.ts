import { useEffect, useState } from "react";
import { usePreferences } from "../../settings/preferences";

const TOKENS = [
  "canvas",
  "raised",
  "wash",
  "line",
  "rule",
  "ink",
  "muted",
  "danger",
  "caution",
  "scrim",
  "on-scrim",
] as const;

export type Palette = Record<(typeof TOKENS)[number] | "font", string>;

/** A 2D canvas knows neither variables nor `light-dark()`, so an element resolves them. */
function readPalette(): Palette {
  const probe = document.body.appendChild(document.createElement("i"));
  const colours = TOKENS.map((token) => {
    probe.style.color = `var(--color-${token})`;
    return [token, getComputedStyle(probe).color];
  });
  const font = getComputedStyle(probe).fontFamily;
  probe.remove();
  return { ...Object.fromEntries(colours), font };
}

export function usePalette() {
  const [palette, setPalette] = useState(readPalette);
  useEffect(() => {
    const read = () => setPalette(readPalette());
    const system = matchMedia("(prefers-color-scheme: dark)");
    system.addEventListener("change", read);
    const unsubscribe = usePreferences.subscribe(read);
    return () => {
      system.removeEventListener("change", read);
      unsubscribe();
    };
  }, []);
  return palette;
}
