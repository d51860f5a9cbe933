import { Check, Plus } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ShotRow } from "../api/schema";
import { useBoard, useBoardState } from "../board/context";
import { nameOf } from "../canvas/nodes/naming";
import { useT } from "../i18n";
import { cast, nodesOf } from "./edits";

/** Who and what is in a shot. */
export function Cast({ row, label }: { row: ShotRow; label: string }) {
  const t = useT();
  const names = useBoardState(({ nodes }) => nodesOf(row.subject_ids, nodes).map((node) => nameOf(node, t)));
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger
        aria-label={names.length ? t.labelled(label, t.list(names)) : label}
        className="flex min-h-15 w-full flex-wrap content-start gap-1 rounded-md p-1.5 text-xs -outline-offset-2 hover:bg-wash"
      >
        {[...new Set(names)].map((name) => (
          <span key={name} className="truncate rounded-md bg-wash px-1.5 py-0.5">
            {name}
          </span>
        ))}
        {!names.length && <Plus className="size-3.5 text-rule" />}
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content align="start" className="panel z-30 max-h-72 max-w-64 min-w-44 overflow-y-auto p-1">
          <Choices row={row} />
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

function Choices({ row }: { row: ShotRow }) {
  const t = useT();
  const board = useBoard();
  const subjects = useBoardState(({ nodes }) => Object.values(nodes).filter(({ kind }) => kind === "subject"));
  if (!subjects.length) {
    return (
      <DropdownMenu.Item disabled className="caption p-2">
        {t.shots.noSubjects}
      </DropdownMenu.Item>
    );
  }
  return subjects.map((subject) => (
    <DropdownMenu.CheckboxItem
      key={subject.id}
      className="menu-item justify-between"
      checked={row.subject_ids.includes(subject.id)}
      onCheckedChange={(isIn) => cast(board, row, subject.id, isIn)}
    >
      <span className="truncate">{nameOf(subject, t)}</span>
      <DropdownMenu.ItemIndicator asChild>
        <Check />
      </DropdownMenu.ItemIndicator>
    </DropdownMenu.CheckboxItem>
  ));
}
