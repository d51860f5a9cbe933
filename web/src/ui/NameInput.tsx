import { useRef } from "react";
import { LIMITS } from "../api/rules";
import { isComposing, onEnter } from "./keys";

type Props = { label: string; initial: string; className?: string; onDone: (name: string) => void };

export const selectAll = (input: HTMLInputElement | HTMLTextAreaElement | null) => {
  input?.focus({ preventScroll: true });
  input?.select();
};

/** Enter or leaving the field keeps the new name; Escape keeps the old one. */
export function NameInput({ label, initial, className = "", onDone }: Props) {
  const cancelled = useRef(false);
  return (
    <input
      ref={selectAll}
      aria-label={label}
      defaultValue={initial.replaceAll("\n", " ")}
      maxLength={LIMITS.line}
      className={`rounded bg-raised text-ink outline-1 outline-offset-0 ${className}`}
      onBlur={(event) => onDone(cancelled.current ? initial : event.target.value.trim())}
      onKeyDown={(event) => {
        const leave = () => event.currentTarget.blur();
        cancelled.current = event.key === "Escape" && !isComposing(event);
        if (cancelled.current) leave();
        else onEnter(leave)(event);
      }}
    />
  );
}
