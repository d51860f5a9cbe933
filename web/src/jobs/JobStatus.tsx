import type { ItemView } from "../api/schema";
import { useT } from "../i18n";
import { Badge, Spinner, Warnings } from "../ui/feedback";
import { measuresOf } from "../ui/pictures";
import { Elapsed } from "./Elapsed";
import { JobControls } from "./JobControls";
import { Progress } from "./Progress";

/** How an ordered item is getting on, what it cost, and what can be done about it. */
export function JobStatus({
  job,
  charged,
  over_estimate,
  asset,
  findings = [],
}: Pick<ItemView, "job"> & Partial<ItemView>) {
  const dictionary = useT();
  const { jobs: t, say } = dictionary;
  if (!job) return null;
  const state = job.overdue ? "overdue" : job.state;
  const isStuck = state === "overdue" || state === "unknown" || state === "undelivered";
  const hint =
    state === "overdue" || state === "undelivered" || (state === "queued" && !job.problem) ? t.hints[state] : "";
  return (
    <div className="flex flex-col gap-1.5 text-xs">
      <p className="flex flex-wrap items-center gap-x-2 gap-y-1 text-muted">
        <Badge tone={state === "failed" ? "danger" : isStuck ? "caution" : "plain"}>
          {!job.ended_at && !isStuck && <Spinner />} {t.states[state]}
        </Badge>
        <Elapsed job={job} />
        {charged && <span>{t.charged(charged.text)}</span>}
        {over_estimate && <Badge tone="caution">{t.overEstimate}</Badge>}
      </p>
      {asset && <p className="text-muted">{measuresOf(asset, dictionary, t.long)}</p>}
      <Progress job={job} />
      <Warnings warnings={findings.map(say)} />
      {hint && <p className="text-muted">{hint}</p>}
      {job.problem && <p>{say(job.problem)}</p>}
      <JobControls job={job} />
    </div>
  );
}
