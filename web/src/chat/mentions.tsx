import { BookOpen } from "lucide-react";
import { type KeyboardEvent, type SyntheticEvent, useEffect, useId, useState } from "react";
import { flushSync } from "react-dom";
import { useGuides } from "../api/queries";
import { pictureOf } from "../canvas/nodes/naming";
import { useT } from "../i18n";
import { isComposing } from "../ui/keys";
import { Thumbnail } from "../ui/pictures";
import { light } from "../ui/spotlight";
import type { Draft } from "./draft";
import { type Offer, useOffers } from "./offers";

// Not the @ of an address. Chinese has no space before it.
const MENTION = /(?<![\w.])[@＠]([^\s@＠]*)$/;

const scrollTo = (option: HTMLElement | null) => option?.scrollIntoView({ block: "nearest" });

export function useGuideTitle() {
  const t = useT();
  const guides = useGuides();
  return (name: string) => t.say(guides.find((guide) => guide.name === name)?.title ?? { en: name, zh: name });
}

/** Offers nodes, roles and Skills for an @ before the caret. Spread `field` on the input, and render `list` above it. */
export function useMentions(draft: Draft) {
  const t = useT();
  const id = useId();
  const [caret, setCaret] = useState(0);
  const [place, setPlace] = useState(0);
  const mention = MENTION.exec(draft.text.slice(0, caret));
  const offered = useOffers(draft, mention?.[1]);
  const active = offered.at(place % offered.length);
  const litId = active?.node?.id;
  useEffect(() => {
    if (!litId) return;
    light([litId]);
    return () => void light([]);
  }, [litId]);

  function replace(start: number, end: number, words: string) {
    const after = start + words.length;
    flushSync(() => draft.write(draft.text.slice(0, start) + words + draft.text.slice(end)));
    draft.input.current?.focus();
    draft.input.current?.setSelectionRange(after, after);
    setCaret(after);
    setPlace(0);
  }
  function choose({ take }: Offer) {
    take();
    replace(mention?.index ?? caret, caret, "");
  }
  const followCaret = (event: SyntheticEvent<HTMLTextAreaElement>) => setCaret(event.currentTarget.selectionStart);

  const field = {
    "aria-controls": active && id,
    "aria-activedescendant": active && id + active.key,
    onInput(event: SyntheticEvent<HTMLTextAreaElement>) {
      followCaret(event);
      setPlace(0);
    },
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
      aria-label={t.chat.mention}
      tabIndex={0}
      className="panel absolute inset-x-0 bottom-full z-10 mb-2 max-h-80 overflow-y-auto p-1"
    >
      {offered.map((offer, index) => (
        <div
          key={offer.key}
          id={id + offer.key}
          ref={offer === active ? scrollTo : undefined}
          role="option"
          tabIndex={-1}
          aria-selected={offer === active}
          className="flex cursor-pointer items-center gap-2.5 rounded-lg px-2 py-1.5 aria-selected:bg-wash"
          onMouseMove={() => setPlace(index)}
          onMouseDown={(event) => {
            // The focus stays in the input.
            event.preventDefault();
            choose(offer);
          }}
        >
          {offer.node ? (
            <Thumbnail assetId={pictureOf(offer.node)?.id} kind={offer.node.kind} size={64} className="size-8" />
          ) : (
            <BookOpen className="size-8 rounded-md bg-wash p-2 text-muted" />
          )}
          <div className="min-w-0 flex-1">
            <p className="truncate font-medium">{offer.title}</p>
            <p className="caption truncate">{offer.detail}</p>
          </div>
          <span className="caption shrink-0">{offer.kind}</span>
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
