const IS_MAC = /Mac|iPhone|iPad/.test(navigator.platform);
const SIGNS: Record<string, string> = IS_MAC
  ? { Mod: "⌘", Shift: "⇧", Delete: "⌫", Enter: "↩", Escape: "Esc", "-": "−" }
  : { Mod: "Ctrl", Delete: "Del", Escape: "Esc", "-": "−" };

/** The keys of a chord, as this computer's keyboard labels them. */
export const capsOf = (chord = "") => chord.split(" ").map((key) => SIGNS[key] ?? key);

export const spell = (chord?: string) => capsOf(chord).join(IS_MAC ? "" : "+");
