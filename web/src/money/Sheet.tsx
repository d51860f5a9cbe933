import type { ItemView } from "../api/schema";
import { JobStatus } from "../jobs/JobStatus";
import { NodeName } from "../ui/NodeName";
import { Result } from "./request";

/** Results as a contact sheet, in the shape of the first. */
export function Sheet({ items }: { items: ItemView[] }) {
  const [width = 1, height = 1] = items[0]?.request.size ?? [];
  const shape = width > height ? "aspect-video" : width < height ? "aspect-3/4" : "aspect-square";
  return (
    <ul className="grid grid-cols-3 gap-2.5">
      {items.map((item) => (
        <li key={item.job?.id} className="space-y-1 *:w-full">
          <Result item={item} className={`w-full ${shape}`} />
          <h3 className="flex text-xs">
            <NodeName id={item.node_id} className="truncate">
              {item.title}
            </NodeName>
          </h3>
          {!item.asset && <JobStatus {...item} />}
        </li>
      ))}
    </ul>
  );
}
