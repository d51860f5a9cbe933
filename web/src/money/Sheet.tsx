import { memo } from "react";
import type { ItemView } from "../api/schema";
import { useT } from "../i18n";
import { JobStatus } from "../jobs/JobStatus";
import { Spinner, Warnings } from "../ui/feedback";
import { NodeName } from "../ui/NodeName";
import { Result } from "./request";

/** Results as a contact sheet, in the shape of the first. A dense one leaves their states to the lines under it. */
export function Sheet({ items, isDense }: { items: ItemView[]; isDense?: boolean }) {
  const t = useT();
  const [width = 1, height = 1] = items[0]?.request.size ?? [];
  const shape = width > height ? "aspect-video" : width < height ? "aspect-3/4" : "aspect-square";
  const isFilm = items.length === 1 && items[0]?.request.kind === "video";
  const columns = isFilm ? "grid-cols-2" : !isDense ? "grid-cols-3" : width > height ? "grid-cols-4" : "grid-cols-5";
  return (
    <>
      <ul className={`grid ${columns} ${isDense ? "gap-1.5" : "gap-2.5"}`}>
        {items.map((item) => (
          <Cell key={item.job?.id} {...{ item, shape, isDense }} />
        ))}
      </ul>
      <Warnings
        warnings={items.flatMap(({ title, findings }) => findings.map((each) => t.labelled(title, t.say(each))))}
      />
    </>
  );
}

const Cell = memo(({ item, shape, isDense }: { item: ItemView; shape: string; isDense?: boolean }) => (
  <li className="space-y-1 *:w-full">
    <Result item={item} className={`w-full ${shape}`} />
    <h3 className={`flex items-center gap-1 text-xs ${item.job?.state === "failed" ? "text-danger" : ""}`}>
      {isDense && !item.job?.ended_at && <Spinner />}
      <NodeName id={item.node_id} className="truncate">
        {item.title}
      </NodeName>
    </h3>
    {!item.asset && !isDense && <JobStatus {...item} />}
  </li>
));
