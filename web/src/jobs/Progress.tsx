import type { JobView } from "../api/schema";
import { useT } from "../i18n";
import { Bar } from "../ui/feedback";

export function Progress({ job: { progress, ended_at } }: { job: JobView }) {
  const t = useT();
  if (progress === null || ended_at) return null;
  return <Bar label={t.node.states.making} fraction={progress} className="w-40 max-w-full" />;
}
