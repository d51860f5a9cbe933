import { CornerDownRight, Plus, X } from "lucide-react";
import { useState } from "react";
import type { TaskView } from "../api/schema";
import { Plan } from "../chat/Plan";
import { useT } from "../i18n";
import { Button, IconButton } from "../ui/Button";
import { Badge } from "../ui/feedback";
import { Field } from "./Field";
import { FieldForm } from "./FieldForm";

/** The brief of the current task, beside the chat. Earlier tasks can be read here too. */
export function BriefPanel({ tasks, onClose }: { tasks: TaskView[]; onClose: () => void }) {
  const t = useT();
  const [chosenId, choose] = useState<string>();
  const current = tasks.at(-1);
  const task = tasks.find(({ id }) => id === chosenId) ?? current;
  return (
    <aside
      aria-label={t.brief.title}
      tabIndex={-1}
      className="nokey flex w-72 shrink-0 flex-col border-l bg-surface outline-none max-md:absolute max-md:inset-0 max-md:z-10 max-md:w-auto"
    >
      <header className="flex h-12 shrink-0 items-center justify-between border-b pr-2 pl-4">
        <h2 className="font-medium">{t.brief.title}</h2>
        <IconButton icon={X} label={t.close} onClick={onClose} />
      </header>
      <div className="space-y-5 overflow-y-auto p-4">
        <ul aria-label={t.brief.tasks} className="-mx-2 -mt-2 empty:hidden">
          {tasks.map((each) => {
            const parent = tasks.find(({ id }) => id === each.parent_id);
            return (
              <li key={each.id}>
                <button
                  type="button"
                  aria-current={each === task}
                  disabled={tasks.length === 1}
                  className="w-full rounded-lg p-2 text-left enabled:hover:bg-wash enabled:aria-[current=true]:bg-wash"
                  onClick={() => choose(each === current ? undefined : each.id)}
                >
                  <span className="flex items-start justify-between gap-2">
                    <span className="line-clamp-2 font-medium">{each.title || t.chat.untitled}</span>{" "}
                    <Badge>{t.brief.statuses[each.status]}</Badge>
                  </span>
                  {parent && (
                    <span className="caption mt-0.5 flex items-center gap-1">
                      <CornerDownRight className="size-3" />{" "}
                      <span className="truncate">{t.brief.follows(parent.title)}</span>
                    </span>
                  )}
                </button>
              </li>
            );
          })}
        </ul>
        {!task?.brief.length && <p className="text-muted">{t.brief.empty}</p>}
        {task && <Task key={task.id} task={task} isCurrent={task === current} />}
      </div>
    </aside>
  );
}

function Task({ task, isCurrent }: { task: TaskView; isCurrent: boolean }) {
  const { brief: t } = useT();
  const [isAdding, setAdding] = useState(false);
  return (
    <>
      {(["standard", "custom"] as const).map((part) => {
        const entries = task.brief.filter((entry) => entry.is_standard === (part === "standard"));
        return (
          entries.length > 0 && (
            <section key={part} aria-label={t[part]}>
              <h3 className="border-b pb-1.5 text-xs font-medium">{t[part]}</h3>
              <ul>
                {entries.map((entry) => (
                  <Field key={entry.key} {...{ task, entry }} canEdit={isCurrent} />
                ))}
              </ul>
            </section>
          )
        );
      })}
      {isCurrent &&
        (isAdding ? (
          <FieldForm task={task} onDone={() => setAdding(false)} />
        ) : (
          <Button onClick={() => setAdding(true)}>
            <Plus /> {t.add}
          </Button>
        ))}
      {!isCurrent && task.plan.length > 0 && (
        <section aria-label={t.plan}>
          <h3 className="mb-2.5 border-b pb-1.5 text-xs font-medium">{t.plan}</h3>
          <Plan steps={task.plan} revisions={task.revisions} />
        </section>
      )}
    </>
  );
}
