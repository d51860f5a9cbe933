import type { JobView } from "../api/schema";
import { useT } from "../i18n";

export function Progress({ job: { progress, ended_at } }: { job: JobView }) {
  const t = useT();
  if (progress === null || ended_at) return null;
  const percent = Math.round(progress * 100);
  return (
    <div
      role="progressbar"
      aria-label={t.node.states.making}
      aria-valuenow={percent}
      className="w-40 max-w-full rounded bg-line"
    >
      <div className="h-1 rounded bg-ink transition-[width]" style={{ width: `${percent}%` }} />
    </div>
  );
}
