import { useState } from "react";
import { useT } from "../i18n";

const GLANCE = 320;

/** Keeps a card short without a scrolling box inside the scrolling chat. */
export function LongText({ text }: { text: string }) {
  const t = useT();
  const [isWhole, setWhole] = useState(false);
  if (text.length <= GLANCE) return text;
  return (
    <>
      {isWhole ? text : `${[...text].slice(0, GLANCE * 0.75).join("")}…`}{" "}
      <button type="button" aria-expanded={isWhole} className="link text-muted" onClick={() => setWhole(!isWhole)}>
        {isWhole ? t.showLess : t.showAll}
      </button>
    </>
  );
}
