import { api, at, ok } from "../api/client";
import type { DoubtfulJob, MemberView } from "../api/schema";
import { useT } from "../i18n";
import { Button, singly } from "../ui/Button";
import { Badge, ErrorText } from "../ui/feedback";
import { Part } from "../ui/forms";
import { Line } from "./parts";
import { useChange } from "./queries";

export function ToSettle({ jobs, members }: { jobs: DoubtfulJob[]; members: MemberView[] }) {
  const t = useT();
  const settle = useChange(({ job, charged }: { job: DoubtfulJob; charged: boolean }) =>
    ok(
      api.POST("/api/team/members/{member_id}/jobs/{job_id}/settle", {
        ...at({ member_id: job.member_id, job_id: job.id }),
        body: { charged },
      }),
    ),
  );
  return (
    <Part title={t.team.toSettle} hint={t.team.toSettleHint}>
      <ErrorText error={settle.error} />
      <ul className="divide-y">
        {jobs.map((job) => (
          <li key={job.id}>
            <Line
              name={
                <>
                  {members.find(({ id }) => id === job.member_id)?.name ?? t.team.ranks.owner} · {job.price?.text}
                  <Badge tone="caution">{t.jobs.states[job.overdue ? "overdue" : "unknown"]}</Badge>
                </>
              }
              detail={[job.sent_at && t.time(job.sent_at), job.connection, job.model, job.remote_id]
                .filter(Boolean)
                .join(" · ")}
            >
              <fieldset disabled={settle.isPending} className="flex gap-2 max-md:w-full">
                {[true, false].map((charged) => (
                  <Button key={String(charged)} onClick={singly(() => settle.mutate({ job, charged }))}>
                    {charged ? t.team.charged : t.team.notCharged}
                  </Button>
                ))}
              </fieldset>
            </Line>
          </li>
        ))}
      </ul>
    </Part>
  );
}
