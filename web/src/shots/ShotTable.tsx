import { ListPlus, Plus, Redo2, Sparkles, Undo2 } from "lucide-react";
import { Dialog } from "radix-ui";
import { type KeyboardEvent, useState } from "react";
import type { NodeView } from "../api/schema";
import { useBoard } from "../board/context";
import { Conflict } from "../canvas/Conflict";
import { nameOf } from "../canvas/nodes/naming";
import { useT } from "../i18n";
import { useOrder } from "../money/ordering";
import { RunCard } from "../money/Run";
import { Button, IconButton } from "../ui/Button";
import { Notice, Pending, Warnings } from "../ui/feedback";
import { optionsOf } from "../ui/fields";
import { isWithin } from "../ui/keys";
import { Modal } from "../ui/Modal";
import { CutButton } from "./CutButton";
import { type Drag, Row } from "./Row";
import { useShots } from "./table";
import "./shots.css";

const WIDTHS = {
  number: "w-15",
  picture: "w-20",
  title: "w-[11%]",
  lines: "",
  subjects: "w-[10%]",
  dialogue: "w-[15%]",
  prompt: "w-[19%]",
  seconds: "w-20",
  state: "w-47",
};

export function ShotTable({ group, onClosed }: { group: NodeView; onClosed: () => void }) {
  const t = useT();
  const board = useBoard();
  const { query, rows, actions } = useShots(group.id);
  const [drag, setDrag] = useState<Drag>();
  const [added, setAdded] = useState<string>();
  const table = query.data;
  const generate = useOrder();

  // A field keeps the browser's own undo.
  function onKeyDown(event: KeyboardEvent) {
    const isUndo = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
    if (!isUndo || isWithin(event.nativeEvent, "input, textarea")) return;
    event.preventDefault();
    board.outbox[event.shiftKey ? "redo" : "undo"]();
  }
  const tools = (
    <>
      <IconButton icon={Undo2} label={t.canvas.commands.undo} onClick={() => board.outbox.undo()} />
      <IconButton icon={Redo2} label={t.canvas.commands.redo} onClick={() => board.outbox.redo()} />
    </>
  );
  const footer = table && (
    <footer className="flex flex-wrap items-center gap-2 border-t px-5 py-2.5">
      <p role="status" className="mr-2 font-medium tabular-nums">
        {t.shots.total(table.rows.length, table.seconds)}
      </p>
      <Button tone="quiet" onClick={() => setAdded(actions.add())}>
        <Plus /> {t.shots.add}
      </Button>
      {table.candidate_ids.length > 0 && (
        <Button tone={rows.length ? "quiet" : "solid"} onClick={() => actions.append(table.candidate_ids)}>
          <ListPlus /> {t.shots.adopt(table.candidate_ids.length)}
        </Button>
      )}
      <span className="mr-auto" />
      {table.missing_ids.length > 0 && (
        <Button disabled={generate.isPending} onClick={() => generate.mutate(table.missing_ids)}>
          <Sparkles /> {t.shots.generateMissing(table.missing_ids.length)}
        </Button>
      )}
      {rows.length > 0 && <CutButton groupId={group.id} cutId={table.cut_id} />}
    </footer>
  );
  return (
    <Dialog.Root open onOpenChange={() => board.view.setState({ table: null })}>
      <Modal
        title={nameOf(group, t)}
        actions={tools}
        footer={footer}
        onKeyDown={onKeyDown}
        onCloseAutoFocus={(event) => {
          event.preventDefault();
          onClosed();
        }}
        className="relative h-dvh w-400"
      >
        {!table && <Pending query={query} />}
        <div className="sticky left-0 px-5 py-3 empty:hidden">
          <Warnings label={t.shots.checks} warnings={table?.checks.map(t.say) ?? []} />
        </div>
        {table && !rows.length && <Notice {...t.shots.empty} />}
        <table hidden={!rows.length} className="shot-table">
          <thead>
            <tr>
              {optionsOf(t.shots.columns).map(([name, label]) => (
                <th key={name} scope="col" className={WIDTHS[name]}>
                  {label}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, index) => (
              <Row
                key={row.lead_id}
                {...{ row, index, actions, setDrag }}
                previousId={rows[index - 1]?.lead_id}
                isLast={index === rows.length - 1}
                isNew={row.lead_id === added}
                drag={drag}
              />
            ))}
          </tbody>
        </table>
        <p id="shot-keys" hidden>
          {t.shots.keys}
        </p>
        <div className="pointer-events-none absolute inset-x-5 top-16 bottom-16 z-20 flex flex-col gap-2 *:mt-auto *:mb-0 *:self-center *:shadow-2xl">
          <Conflict />
          <RunCard />
        </div>
      </Modal>
    </Dialog.Root>
  );
}
