import type { KeyboardEvent } from "react";

/** Safari ends the composition before it reports the key, and marks that key only by the code 229. */
export const isComposing = (event: KeyboardEvent) => event.nativeEvent.isComposing || event.keyCode === 229;

export const onEnter = (action: () => void) => (event: KeyboardEvent) => {
  if (event.key !== "Enter" || event.shiftKey) return;
  if (!isComposing(event)) {
    event.preventDefault();
    action();
  } else if (event.target instanceof HTMLInputElement) {
    // Or the browser would submit the form around it.
    event.preventDefault();
  }
};

/** For a form: submits on Enter in a one-line field, unless that key only confirms a composition. */
export const submitOnEnter = (event: KeyboardEvent<HTMLFormElement>) =>
  event.target instanceof HTMLInputElement && onEnter(() => event.currentTarget.requestSubmit())(event);

export const isWithin = (event: Event, selector: string) =>
  event.target instanceof Element && event.target.closest(selector) !== null;
