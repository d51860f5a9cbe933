import { ListVideo } from "lucide-react";
import { Popover } from "radix-ui";
import { api, at, ok } from "../api/client";
import { useLive } from "../api/live";
import type { JobLine } from "../api/schema";
import { update } from "../board/batches";
import { useBoard, useBoardState } from "../board/context";
import { useT } from "../i18n";
import { Result, specsOf } from "../money/request";
import { Button, singly } from "../ui/Button";
import { Badge, Notice, Pending, Spinner } from "../ui/feedback";
import { NodeName } from "../ui/NodeName";
import { JobStatus } from "./JobStatus";

export function JobsPanel() {
  const { jobs: t } = useT();
  const [atWork, needingYou] = useBoardState((state) => [state.jobs_at_work, state.jobs_needing_you] as const);
  return (
    <Popover.Root>
      <Popover.Trigger asChild>
        <Button tone="quiet">
          {atWork ? <Spinner /> : <ListVideo />} <span className="max-md:sr-only">{t.title}</span>{" "}
          {atWork > 0 && <span className="text-ink tabular-nums">{atWork}</span>}{" "}
          {needingYou > 0 && <Badge tone="caution">{t.needYou(needingYou)}</Badge>}
        </Button>
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          aria-label={t.title}
          align="end"
          sideOffset={12}
          collisionPadding={8}
          className="nokey panel z-20 flex max-h-[calc(100dvh-8rem)] w-104 max-w-[calc(100vw-1rem)] flex-col overflow-y-auto outline-none"
        >
          <Jobs />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}

function Jobs() {
  const t = useT();
  const { canvasId } = useBoard();
  const jobs = useLive(
    ["jobs", canvasId],
    useBoardState((state) => state.event_number),
    () => ok(api.GET("/api/canvases/{canvas_id}/jobs", at({ canvas_id: canvasId }))),
  );
  if (!jobs.data) return <Pending query={jobs} />;
  if (!jobs.data.length) return <Notice {...t.jobs.empty} />;
  const urgency = ({ job }: JobLine) => Number(job?.controls.includes("check"));
  return (
    <ul className="divide-y">
      {jobs.data
        .toSorted((a, b) => urgency(b) - urgency(a))
        .map((line) => (
          <Line key={line.job?.id} line={line} />
        ))}
    </ul>
  );
}

function Line({ line }: { line: JobLine }) {
  const t = useT();
  const { outbox } = useBoard();
  const { node_id: id, title, request, job, deleted_versions: versions } = line;
  return (
    <li className="flex gap-3 p-3.5">
      <Result item={line} className="size-12" />
      <div className="min-w-0 flex-1 space-y-1">
        <div className="flex items-baseline justify-between gap-2">
          <NodeName id={id} className="truncate font-medium">
            {title}
          </NodeName>
          <span className="caption shrink-0">{job && t.time(job.created_at)}</span>
        </div>
        <p className="caption">{specsOf(request, t)}</p>
        <JobStatus {...line} />
        {versions && (
          <p className="caption">
            {t.jobs.nodeDeleted}{" "}
            <button
              type="button"
              className="link text-ink"
              onClick={singly(() => outbox.commit([update({ id, versions }, { deleted: false })]))}
            >
              {t.jobs.restore}
            </button>
          </p>
        )}
      </div>
    </li>
  );
}
