import { X } from "lucide-react";
import { useBoard, useBoardState } from "../../board/context";
import { inspectedNode, isMedia } from "../../board/store";
import { useT } from "../../i18n";
import { JobStatus } from "../../jobs/JobStatus";
import { IconButton } from "../../ui/Button";
import { nameOf } from "../nodes/naming";
import { Generate } from "./Generate";
import { Inputs } from "./Inputs";
import { RecipeFields } from "./RecipeFields";
import { SubjectFields } from "./SubjectFields";
import { Takes } from "./Takes";

export function Inspector() {
  const t = useT();
  const { store } = useBoard();
  const node = useBoardState(inspectedNode);
  if (!node) return null;
  return (
    <aside
      key={node.id}
      aria-label={t.recipe.inspector}
      tabIndex={-1}
      className="nokey panel absolute top-4 right-4 z-10 flex max-h-[calc(100%-5.25rem)] w-72 flex-col outline-none max-md:inset-x-2 max-md:top-auto max-md:bottom-2 max-md:max-h-3/5 max-md:w-auto"
    >
      <header className="flex items-center justify-between border-b py-1.5 pr-1.5 pl-4">
        <h2 className="truncate font-semibold">{nameOf(node, t)}</h2>
        <IconButton icon={X} label={t.close} onClick={() => store.set({ selection: new Set() })} />
      </header>
      <div className="divide-y overflow-y-auto *:px-4 *:py-3">
        {node.job && node.job.state !== "succeeded" && node.job.state !== "cancelled" && <JobStatus job={node.job} />}
        <Takes node={node} />
        {isMedia(node) ? <RecipeFields node={node} /> : <SubjectFields node={node} />}
        <Inputs node={node} />
      </div>
      {isMedia(node) && <Generate node={node} />}
    </aside>
  );
}
