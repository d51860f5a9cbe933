import { useEffect, useState } from "react";
import type { JobView } from "../api/schema";
import { useT } from "../i18n";

export function Elapsed({ job: { created_at, ended_at } }: { job: JobView }) {
  const t = useT();
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    if (ended_at) return;
    const ticking = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(ticking);
  }, [ended_at]);
  const seconds = ((ended_at ? Date.parse(ended_at) : now) - Date.parse(created_at)) / 1000;
  const elapsed = t.jobs.elapsed(Math.max(0, Math.round(seconds)));
  // A timer is not announced, though the chat around it is.
  return (
    <span role="timer" className="font-normal text-muted tabular-nums">
      {ended_at ? t.jobs.took(elapsed) : elapsed}
    </span>
  );
}
