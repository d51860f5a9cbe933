import { Download, Wallet } from "lucide-react";
import { Dialog } from "radix-ui";
import { useState } from "react";
import { api, at, ok } from "../api/client";
import { useLive } from "../api/live";
import type { Line, StatementView, Subtotal } from "../api/schema";
import { useBoard, useBoardState } from "../board/context";
import { type Dictionary, useT } from "../i18n";
import { Button, buttonClass } from "../ui/Button";
import { Notice, Pending } from "../ui/feedback";
import { optionsOf, Segments } from "../ui/fields";
import { Modal } from "../ui/Modal";

type Grouping = "tasks" | "nodes" | "lines";
type Row = { name: string; detail?: string; amounts: Line | Subtotal };

/** The header's figures, and behind them where the money went. */
export function Statement() {
  const t = useT();
  const { canvasId } = useBoard();
  const money = useBoardState(({ spent, held }) => ({ spent, held }));
  const figures = (["spent", "held"] as const).filter((kind) => money[kind].some((amount) => amount.micros));
  const download = (
    <a href={`/api/canvases/${canvasId}/statement.csv?language=${t.language}`} download className={buttonClass()}>
      <Download /> {t.statement.download}
    </a>
  );
  return (
    <Dialog.Root>
      <Dialog.Trigger asChild>
        <Button tone="quiet" title={t.statement.title}>
          <Wallet /> {figures.length === 0 && <span className="max-md:sr-only">{t.statement.title}</span>}
          {figures.map((kind) => (
            <span key={kind} className={kind === "held" && figures.length > 1 ? "ml-1.5 @max-3xl:hidden" : ""}>
              <span className="max-md:sr-only">{t.statement[kind]}</span>{" "}
              <span className="text-ink tabular-nums">{t.runningTotal(money[kind])}</span>
            </span>
          ))}
        </Button>
      </Dialog.Trigger>
      <Modal title={t.statement.title} actions={download} className="w-4xl">
        <Table />
      </Modal>
    </Dialog.Root>
  );
}

function rowsOf(statement: StatementView, grouping: Grouping, t: Dictionary): Row[] {
  if (grouping !== "lines")
    return statement[grouping].map((amounts) => ({ name: amounts.id ? amounts.title : t.statement.byHand, amounts }));
  return statement.lines.toReversed().map((line) => ({
    name: line.node || t.statement.amounts.chat,
    detail: `${t.time(line.at)} · ${line.model}\n${line.note ? t.say(line.note) : ""}`,
    amounts: line,
  }));
}

function Table() {
  const t = useT();
  const { canvasId } = useBoard();
  const [grouping, setGrouping] = useState<Grouping>("tasks");
  const statement = useLive(
    ["statement", canvasId],
    useBoardState((state) => state.event_number),
    () => ok(api.GET("/api/canvases/{canvas_id}/statement", at({ canvas_id: canvasId }))),
  );
  if (!statement.data) return <Pending query={statement} />;
  if (!statement.data.lines.length) return <Notice {...t.statement.empty} />;
  const columns = optionsOf(t.statement.amounts);
  const row = ({ name, detail, amounts }: Row, index?: number) => (
    <tr key={index} className="grid-cols-3 gap-x-3 gap-y-1.5 border-t align-top max-md:grid max-md:py-2.5 md:*:py-2.5">
      <th scope="row" className="col-span-full text-left [font-weight:inherit]">
        {name} <span className="caption block whitespace-pre-line">{detail}</span>
      </th>
      {columns.map(([column, label]) => (
        <td key={column} className="whitespace-pre-line tabular-nums md:pl-4 md:text-right md:whitespace-pre">
          <span className="caption block font-normal md:hidden">{label}</span>
          {[amounts[column] ?? []]
            .flat()
            .map((amount) => amount.text)
            .join("\n") || <span className="font-normal text-muted">–</span>}
        </td>
      ))}
    </tr>
  );
  return (
    <div className="h-[min(32rem,70dvh)] space-y-3 p-5">
      <div className="max-w-80">
        <Segments
          label={t.statement.show}
          hideLabel
          value={grouping}
          options={optionsOf(t.statement.groupings)}
          onChange={setGrouping}
        />
      </div>
      <table className="w-full">
        <thead className="max-md:hidden">
          <tr className="caption">
            <td />
            {columns.map(([column, label]) => (
              <th key={column} scope="col" className="w-24 pb-2 text-right font-normal">
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody className="font-semibold">{row({ name: t.statement.canvas, amounts: statement.data.canvas })}</tbody>
        <tbody>{rowsOf(statement.data, grouping, t).map(row)}</tbody>
      </table>
      <p className="caption">{t.statement.legend}</p>
    </div>
  );
}
