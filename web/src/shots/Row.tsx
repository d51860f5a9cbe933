import { GripVertical, Link2 } from "lucide-react";
import { type DragEvent, type KeyboardEvent, memo, useEffect, useRef, useState } from "react";
import { LIMITS } from "../api/rules";
import type { NodeView, ShotRow } from "../api/schema";
import { update } from "../board/batches";
import { useBoard, useBoardState } from "../board/context";
import { filled, retyped, valuesFor } from "../board/facts";
import { nameOf } from "../canvas/nodes/naming";
import { useT } from "../i18n";
import { onEnter } from "../ui/keys";
import { Thumbnail, ZoomableThumbnail } from "../ui/pictures";
import { Cast } from "./Cast";
import { nodesOf, reviseScript, writeDialogue, writeSeconds } from "./edits";
import { Standing } from "./Standing";
import type { Actions } from "./table";

/** The row that is being dragged, and the place that letting go would give it. */
export type Drag = { id: string; from: number; to: number };

type Props = {
  row: ShotRow;
  index: number;
  previousId?: string;
  isLast: boolean;
  isNew: boolean;
  actions: Actions;
  drag?: Drag;
  setDrag: (drag?: Drag) => void;
};

export const Row = memo(({ row, index, isNew, drag, setDrag, ...more }: Props) => {
  const t = useT();
  const board = useBoard();
  const element = useRef<HTMLTableRowElement>(null);
  const [isRetyping, setRetyping] = useState(false);
  const nodes = useBoardState((state) => nodesOf(row.node_ids, state.nodes));
  const lead = nodes.find(({ id }) => id === row.lead_id);
  const values = useBoardState((state) => (lead ? valuesFor(lead, state.nodes) : {}));
  const continued = useBoardState((state) =>
    nodesOf(
      lead?.inputs.flatMap(({ node_id, role }) => (role === "first_frame" ? node_id : [])) ?? [],
      state.nodes,
    ).find(({ kind }) => kind === "video"),
  );
  useEffect(() => {
    if (isNew) element.current?.querySelector("textarea")?.focus();
  }, [isNew]);
  if (!lead) return null;

  const { columns } = t.shots;
  const number = index + 1;
  const labelled = (column: string) => t.shots.cell(number, column);
  const prompt = lead.recipe.prompt ?? "";
  // With none written, the server gives the words of its speech. They must not return while the field is retyped.
  const dialogue = nodes.find(({ shot }) => shot?.dialogue)?.shot?.dialogue ?? (isRetyping ? "" : row.dialogue);

  function onKeyDown(event: KeyboardEvent) {
    const to = { ArrowUp: index - 1, ArrowDown: index + 1, Home: 0 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    more.actions.move(row.lead_id, to);
    requestAnimationFrame(() => element.current?.scrollIntoView({ block: "nearest" }));
  }
  function onDragStart(event: DragEvent) {
    event.dataTransfer.effectAllowed = "move";
    event.dataTransfer.setData("application/x-greenlight-shot", row.lead_id);
    if (element.current) event.dataTransfer.setDragImage(element.current, 24, 24);
    setDrag({ id: row.lead_id, from: index, to: index });
  }
  function onDragOver(event: DragEvent) {
    if (!drag) return;
    event.preventDefault();
    if (drag.to !== index) setDrag({ ...drag, to: index });
  }
  return (
    <tr
      ref={element}
      data-dragged={drag?.id === row.lead_id || undefined}
      data-drop={drag?.to === index && drag.from !== index ? (drag.from > index ? "above" : "below") : undefined}
      onDragEnter={onDragOver}
      onDragOver={onDragOver}
      onDrop={() => drag && more.actions.move(drag.id, index)}
    >
      <th scope="row" draggable onDragStart={onDragStart} onDragEnd={() => setDrag()}>
        <button
          type="button"
          aria-label={t.shots.move(number)}
          aria-describedby="shot-keys"
          title={t.shots.keys}
          className="flex h-15 w-full cursor-grab! items-start gap-1 rounded-md pt-1.5 pl-1 font-semibold tabular-nums -outline-offset-2 hover:bg-wash"
          onKeyDown={onKeyDown}
        >
          <GripVertical className="mt-0.75 size-3.5 text-rule" /> {number}
        </button>
      </th>
      <td>
        {row.asset ? (
          <ZoomableThumbnail assetId={row.asset.id} kind={row.asset.kind} name={row.title} className="h-15 w-18" />
        ) : (
          <Thumbnail kind={lead.kind} className="h-15 w-18" />
        )}
      </td>
      <td className="font-medium">
        <textarea
          aria-label={labelled(columns.title)}
          placeholder={nameOf(lead, t)}
          maxLength={LIMITS.line}
          value={lead.title}
          onKeyDown={onEnter(() => board.outbox.flush())}
          onChange={(event) => board.outbox.type(update(lead, { title: event.target.value }))}
        />
      </td>
      <td className="caption">
        <textarea
          aria-label={labelled(columns.lines)}
          maxLength={LIMITS.prompt}
          value={nodes.flatMap(({ shot }) => shot?.revised ?? [])[0] ?? row.lines.join("\n")}
          onChange={(event) => reviseScript(board, lead, nodes, event.target.value)}
        />
        {row.outdated && <p className="px-1.5 text-caution">{t.shots.outdated}</p>}
      </td>
      <td>
        <Cast row={row} label={labelled(columns.subjects)} />
      </td>
      <td className="text-xs">
        <textarea
          aria-label={labelled(columns.dialogue)}
          maxLength={LIMITS.prompt}
          value={dialogue}
          onChange={(event) => {
            setRetyping(true);
            writeDialogue(board, lead, nodes, event.target.value);
          }}
          onBlur={() => setRetyping(false)}
        />
      </td>
      <td className="text-xs">
        {!lead.recipe.layout && !lead.recipe.cut && (
          <textarea
            aria-label={labelled(columns.prompt)}
            maxLength={LIMITS.prompt}
            value={filled(prompt, values)}
            onChange={({ target }) =>
              board.outbox.type(
                update(lead, { recipe: { ...lead.recipe, prompt: retyped(prompt, values, target.value) || null } }),
              )
            }
          />
        )}
        {continued && (
          <p className="caption flex items-center gap-1 px-1.5">
            <Link2 className="size-3" />{" "}
            {t.shots.continues(continued.shot ? t.shots.shot(continued.shot.number ?? 0) : nameOf(continued, t))}
          </p>
        )}
      </td>
      <td>
        <Seconds lead={lead} seconds={row.seconds} label={labelled(columns.seconds)} />
        {row.crowded && <p className="px-1.5 text-xs text-caution">{t.shots.crowded}</p>}
      </td>
      <td>
        <Standing {...{ row, index, nodes, lead, continued }} {...more} />
      </td>
    </tr>
  );
});

/** Saved when it is left, as 1 on the way to 12 is not meant. */
function Seconds({ lead, seconds, label }: { lead: NodeView; seconds: number; label: string }) {
  const board = useBoard();
  const field = useRef<HTMLInputElement>(null);
  const shown = String(Math.round(seconds * 10) / 10);
  useEffect(() => {
    if (field.current) field.current.value = shown;
  }, [shown]);
  const least = lead.kind === "video" ? 1 : 0.1;
  const isEdited = useRef(false);
  function save() {
    const input = field.current;
    if (!input || !isEdited.current) return;
    isEdited.current = false;
    if (input.checkValidity()) writeSeconds(board, lead, input.valueAsNumber);
    else input.value = shown;
  }
  return (
    <input
      ref={field}
      type="number"
      aria-label={label}
      required
      min={least}
      step={least}
      max={LIMITS.shotSeconds}
      className="tabular-nums"
      onChange={() => {
        isEdited.current = true;
      }}
      onKeyDown={onEnter(() => field.current?.reportValidity() && save())}
      onBlur={save}
    />
  );
}
