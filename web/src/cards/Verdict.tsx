import { useMutation } from "@tanstack/react-query";
import { api, at, ok } from "../api/client";
import { useT } from "../i18n";
import { Button } from "../ui/Button";
import { toastError } from "../ui/Toasts";

/** Only a person can close a job whose outcome is unknown. */
export function Verdict({ jobId }: { jobId: string }) {
  const { node: t } = useT();
  const verdict = useMutation({
    mutationFn: (charged: boolean) =>
      ok(api.POST("/api/jobs/{job_id}/verdict", { ...at({ job_id: jobId }), body: { charged } })),
    onError: toastError,
  });
  return (
    <fieldset
      aria-label={t.checkBill}
      disabled={verdict.isPending}
      className="nodrag flex flex-wrap gap-[0.5em] *:h-auto *:flex-1 *:py-[0.45em]"
    >
      <Button onClick={() => verdict.mutate(true)}>{t.charged}</Button>
      <Button onClick={() => verdict.mutate(false)}>{t.notCharged}</Button>
    </fieldset>
  );
}
