import { ArrowUp, ChevronRight } from "lucide-react";
import { useState } from "react";
import type { ConversationView, Progress, RevisionView } from "../api/schema";
import { useT } from "../i18n";
import { showMessage } from "./anchors";
import { Plan } from "./Plan";

const MOST_TELLING_FIRST: Progress["state"][] = [
  "waiting_for_you",
  "waiting_for_job",
  "in_progress",
  "failed",
  "partly_done",
];

type Props = { conversation: ConversationView; revisions: RevisionView[] };

/** The strip above the input: how far the plan has come, and the way to a card that waits. */
export function PlanBar({ conversation: { plan, open_card_id }, revisions }: Props) {
  const t = useT();
  const [expanded, setExpanded] = useState(false);
  const hasPlan = plan.length >= 2;
  if (!hasPlan && !open_card_id) return null;
  const finished = plan.filter(({ state }) => state === "done" || state === "skipped").length;
  const state =
    finished === plan.length ? "done" : MOST_TELLING_FIRST.find((each) => plan.some((step) => step.state === each));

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
            onClick={() => showMessage(open_card_id)}
          >
            {t.chat.waiting} <ArrowUp className="size-3.5" />
          </button>
        )}
      </div>
      {hasPlan && expanded && (
        <div className="max-h-64 overflow-y-auto px-2.5 pb-2.5">
          <Plan steps={plan} revisions={revisions} />
        </div>
      )}
    </div>
  );
}
