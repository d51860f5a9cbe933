import { ArrowUp, ChevronRight, Circle, CircleCheck, CircleDot, CircleMinus, CircleX, Clock } from "lucide-react";
import { useState } from "react";
import type { ConversationView, Progress } from "../api/schema";
import { cardElement } from "../cards/CardFrame";
import { useT } from "../i18n";
import { Spinner } from "../ui/feedback";

const ICONS = {
  not_started: <Circle className="text-rule" />,
  in_progress: <Spinner />,
  waiting_for_you: <CircleDot className="text-go" />,
  waiting_for_job: <Clock />,
  done: <CircleCheck />,
  failed: <CircleX className="text-danger" />,
  skipped: <CircleMinus className="text-rule" />,
};
const MOST_TELLING_FIRST: Progress["state"][] = ["waiting_for_you", "waiting_for_job", "in_progress", "failed"];

/** The strip above the input: how far the plan has come, and the way to a card that waits. */
export function PlanBar({ conversation: { plan, open_card_id } }: { conversation: ConversationView }) {
  const t = useT();
  const [expanded, setExpanded] = useState(false);
  const hasPlan = plan.length >= 2;
  if (!hasPlan && !open_card_id) return null;
  const finished = plan.filter(({ state }) => state === "done" || state === "skipped").length;
  const state =
    finished === plan.length ? "done" : MOST_TELLING_FIRST.find((each) => plan.some((step) => step.state === each));

  function showCard() {
    const card = cardElement(open_card_id);
    card?.scrollIntoView({ behavior: "smooth" });
    card?.focus({ preventScroll: true });
  }

  return (
    <div className="rounded-xl bg-wash">
      <div className="flex h-9 items-center gap-1.5 px-2.5 whitespace-nowrap">
        {hasPlan && (
          <button
            type="button"
            aria-expanded={expanded}
            className={`flex h-full items-center gap-1.5 rounded ${open_card_id ? "" : "flex-1"}`}
            onClick={() => setExpanded(!expanded)}
          >
            <ChevronRight className={`size-3.5 text-muted transition-transform ${expanded ? "rotate-90" : ""}`} />
            <span className="font-medium">{t.plan.title(finished, plan.length)}</span>{" "}
            <span className="text-muted">{open_card_id ? "·" : state && `· ${t.plan.states[state]}`}</span>
          </button>
        )}
        {open_card_id && (
          <button
            type="button"
            className="flex h-full flex-1 items-center justify-between rounded font-medium text-go"
            onClick={showCard}
          >
            {t.chat.waiting} <ArrowUp className="size-3.5" />
          </button>
        )}
      </div>
      {hasPlan && expanded && (
        <ol className="max-h-48 space-y-1.5 overflow-y-auto px-2.5 pb-2.5">
          {plan.map(({ key, title, state, made = 0, ordered = 0 }) => (
            <li key={key} className="flex items-center gap-2">
              {ICONS[state]}
              <span className={`flex-1 ${state === "skipped" ? "text-muted line-through" : ""}`}>{title}</span>
              <span className="caption shrink-0">
                {ordered > 0 && `${t.plan.made(made, ordered)} · `}
                {t.plan.states[state]}
              </span>
            </li>
          ))}
        </ol>
      )}
    </div>
  );
}
