import { useMutation } from "@tanstack/react-query";
import { api, at, ok } from "../api/client";
import type { JobView } from "../api/schema";
import { useT } from "../i18n";
import { Button, singly } from "../ui/Button";
import { toastError } from "../ui/Toasts";

type Control = JobView["controls"][number];

const isVerdict = (control: Control) => control === "charged" || control === "not_charged";

/** Exactly what the server offers for a job. */
export function JobControls({ job }: { job: JobView }) {
  const { jobs: t, team } = useT();
  const use = useMutation({
    mutationFn: (control: Control) => ok(api.POST("/api/jobs/{job_id}/{control}", at({ job_id: job.id, control }))),
    onError: toastError,
  });
  const check = t.checks[job.state === "unknown" || job.state === "undelivered" ? job.state : "overdue"];
  const row = (controls: Control[]) => (
    <div className="flex flex-wrap gap-1.5 empty:hidden">
      {controls.map((control) => (
        <Button
          key={control}
          size="small"
          tone={control === "adopt" ? "solid" : "plain"}
          onClick={singly(() => use.mutate(control))}
        >
          {control === "check" ? check : t.controls[control]}
        </Button>
      ))}
    </div>
  );
  return (
    <fieldset disabled={use.isPending} className="flex min-w-0 flex-col gap-1.5 text-muted not-has-[p,button]:hidden">
      {job.cancel_wanted && !job.ended_at && <p className="text-caution">{t.hints.cancelWanted}</p>}
      {job.controls.includes("adopt") && <p>{t.hints.adopt}</p>}
      {row(job.controls.filter((control) => !isVerdict(control)))}
      {job.controls.includes("not_charged") && <p>{t.hints.bill}</p>}
      {row(job.controls.filter(isVerdict))}
      {job.controls.filter(isVerdict).length === 1 && <p>{team.adminSettles}</p>}
    </fieldset>
  );
}
