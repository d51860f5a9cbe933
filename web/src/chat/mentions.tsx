import { type KeyboardEvent, type SyntheticEvent, useId, useState } from "react";
import { flushSync } from "react-dom";
import { LIMITS } from "../api/limits";
import { useGuides } from "../api/queries";
import type { Listed } from "../api/schema";
import { useT } from "../i18n";
import { isComposing } from "../ui/keys";
import type { Draft } from "./draft";

// Not the @ of an address. Chinese has no space before it.
const MENTION = /(?<![\w.])[@＠]([^\s@＠]*)$/;

const scrollTo = (option: HTMLElement | null) => option?.scrollIntoView({ block: "nearest" });

export function useGuideTitle() {
  const t = useT();
  const guides = useGuides();
  return (name: string) => t.say(guides.find((guide) => guide.name === name)?.title ?? { en: name, zh: name });
}

/** Offers roles and Skills for an @ before the caret. Spread `field` on the input, and render `list` above it. */
export function useMentions(draft: Draft) {
  const t = useT();
  const id = useId();
  const [caret, setCaret] = useState(0);
  const [place, setPlace] = useState(0);
  const mention = MENTION.exec(draft.text.slice(0, caret));
  const isOffered = ({ name, title }: Listed) =>
    !draft.guides.includes(name) && `${name} ${t.say(title)}`.toLowerCase().includes(mention?.[1]?.toLowerCase() ?? "");
  const guides = useGuides();
  const offered = mention && draft.guides.length < LIMITS.guides ? guides.filter(isOffered) : [];
  const active = offered.at(place % offered.length);

  function replace(start: number, end: number, words: string) {
    const after = start + words.length;
    flushSync(() => draft.write(draft.text.slice(0, start) + words + draft.text.slice(end)));
    draft.input.current?.focus();
    draft.input.current?.setSelectionRange(after, after);
    setCaret(after);
    setPlace(0);
  }
  function choose({ name }: Listed) {
    draft.setGuides([...draft.guides, name]);
    replace(mention?.index ?? caret, caret, "");
  }
  const followCaret = (event: SyntheticEvent<HTMLTextAreaElement>) => setCaret(event.currentTarget.selectionStart);

  const field = {
    "aria-controls": active && id,
    "aria-activedescendant": active && id + active.name,
    onInput: followCaret,
    onClick: followCaret,
    onBlur: () => setCaret(0),
    onKeyDownCapture(event: KeyboardEvent) {
      if (!active || isComposing(event)) return;
      if (event.key === "ArrowDown") setPlace(place + 1);
      else if (event.key === "ArrowUp") setPlace(place - 1);
      else if (event.key === "Enter" || event.key === "Tab") choose(active);
      else return /^(Escape|Arrow|Home|End)/.test(event.key) && setCaret(0);
      event.preventDefault();
      event.stopPropagation();
    },
  };
  const list = active && (
    <div
      id={id}
      role="listbox"
      aria-label={t.chat.guides}
      className="panel absolute inset-x-0 bottom-full z-10 mb-2 max-h-80 overflow-y-auto p-1"
    >
      {offered.map((guide) => (
        <div
          key={guide.name}
          id={id + guide.name}
          ref={guide === active ? scrollTo : undefined}
          role="option"
          tabIndex={-1}
          aria-selected={guide === active}
          className="cursor-pointer rounded-lg px-2.5 py-1.5 hover:bg-wash aria-selected:bg-wash"
          onMouseDown={(event) => {
            // The focus stays in the input.
            event.preventDefault();
            choose(guide);
          }}
        >
          <p className="flex justify-between gap-2 font-medium">
            {t.say(guide.title)} <span className="caption font-normal">{t.settings.guideKinds[guide.kind]}</span>
          </p>
          <p className="caption truncate">{t.say(guide.description)}</p>
        </div>
      ))}
    </div>
  );
  const end = draft.text.length;
  return {
    field,
    list,
    open: () => replace(end, end, MENTION.test(draft.text) ? "" : /[\w.]$/.test(draft.text) ? " @" : "@"),
  };
}
