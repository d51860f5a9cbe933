import {
  Circle,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CircleMinus,
  CircleX,
  Clock,
  MessageSquareText,
} from "lucide-react";
import type { Progress, RevisionView, Step } from "../api/schema";
import { useT } from "../i18n";
import { Fold } from "../ui/Fold";
import { Spinner } from "../ui/feedback";
import { showMessage } from "./anchors";

const ICONS = {
  not_started: <Circle className="text-rule" />,
  in_progress: <Spinner />,
  waiting_for_you: <CircleDot className="text-go" />,
  waiting_for_job: <Clock />,
  partly_done: <CircleDashed />,
  done: <CircleCheck />,
  failed: <CircleX className="text-danger" />,
  skipped: <CircleMinus className="text-rule" />,
};

const missingFrom = (others: Step[], steps: Step[]) =>
  steps.filter(({ key }) => !others.some((other) => other.key === key)).map((step) => step.title);

/** The steps, each leading to its evidence, and how the plan came to be this way. */
export function Plan({ steps, revisions }: { steps: Progress[]; revisions: RevisionView[] }) {
  const t = useT();
  return (
    <div className="space-y-2.5">
      <ol className="space-y-1.5">
        {steps.map(({ key, title, state, message_id, by_reply, made = 0, ordered = 0 }) => (
          <li key={key} className="flex items-center gap-2">
            {by_reply ? <MessageSquareText /> : ICONS[state]}
            <span className={`flex-1 ${state === "skipped" ? "text-muted line-through" : ""}`}>
              {message_id ? (
                <button type="button" className="link" onClick={() => showMessage(message_id)}>
                  {title}
                </button>
              ) : (
                title
              )}
            </span>
            <span className="caption max-w-1/2 text-right">
              {ordered > 0 && `${t.plan.made(made, ordered)} · `}
              {by_reply ? t.plan.byReply : t.plan.states[state]}
            </span>
          </li>
        ))}
      </ol>
      {revisions.length > 1 && (
        <Fold label={t.plan.revised(revisions.length - 1)}>
          {revisions.slice(1).map(({ number, reason, steps }, index) => {
            const before = revisions[index]?.steps ?? [];
            const [added, removed] = [missingFrom(before, steps), missingFrom(steps, before)];
            return (
              <div key={number} className="border-l-2 pl-2.5 text-xs">
                <p>{reason}</p>
                {added.length > 0 && (
                  <p className="text-muted">{t.labelled(t.cards.difference.added, t.list(added))}</p>
                )}
                {removed.length > 0 && (
                  <p className="text-muted">{t.labelled(t.cards.difference.removed, t.list(removed))}</p>
                )}
              </div>
            );
          })}
        </Fold>
      )}
    </div>
  );
}
