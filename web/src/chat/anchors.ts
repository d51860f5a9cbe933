import { create } from "zustand";

const FLASH = { outline: ["2px solid var(--color-caution)", "2px solid transparent"] };

/** A card has the id of its message. */
export const anchorOf = (messageId: string) => `message-${messageId}`;

export const messageElement = (id?: string | null) => document.getElementById(anchorOf(id ?? ""));

/** A message that was asked for and is not loaded. The thread reads back until it has it. */
export const useSought = create<{ id?: string }>(() => ({}));

/** Leads the eye and the keyboard to a message. */
export function showMessage(id: string) {
  const message = messageElement(id);
  useSought.setState({ id: message ? undefined : id });
  if (!message) return;
  message.scrollIntoView();
  (message.querySelector<HTMLElement>("fieldset :is(input, textarea)") ?? message).focus({ preventScroll: true });
  message.animate(FLASH, { duration: 1800, easing: "ease-in" });
}
