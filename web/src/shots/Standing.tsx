import {
  ArrowDown,
  ArrowUp,
  Ellipsis,
  Link2,
  LocateFixed,
  Plus,
  RotateCw,
  Sparkles,
  Trash2,
  Unlink2,
} from "lucide-react";
import type { NodeView, ShotRow } from "../api/schema";
import { useBoard } from "../board/context";
import { isAtWork } from "../board/store";
import { takeOf } from "../canvas/nodes/naming";
import { MARKS } from "../canvas/paint/badges";
import { useT } from "../i18n";
import { useOrder } from "../money/ordering";
import { IconButton } from "../ui/Button";
import { Spinner } from "../ui/feedback";
import { Menu } from "../ui/Menu";
import { ICONS } from "../ui/pictures";
import { reveal } from "../ui/spotlight";
import { startFrom } from "./edits";
import type { Actions } from "./table";

const COLOURS = { muted: "text-muted", ink: "", danger: "text-danger", caution: "text-caution" };

type Props = {
  row: ShotRow;
  index: number;
  nodes: NodeView[];
  lead: NodeView;
  /** The clip at whose end it starts. */
  continued?: NodeView;
  previousId?: string;
  isLast: boolean;
  actions: Actions;
};

/** How far each of a shot's nodes has got, and what can be done with the shot. */
export function Standing({ row, index, nodes, lead, continued, previousId = "", isLast, actions }: Props) {
  const t = useT();
  const board = useBoard();
  const generate = useOrder();
  const isFirstTime = !lead.take_id && lead.state !== "failed";
  const previous = board.store.getState().nodes[previousId];
  const canContinue = lead.kind === "video" && previous?.kind === "video" && previous.id !== continued?.id;
  function showOnCanvas() {
    board.view.setState({ table: null });
    reveal([lead.id]);
  }
  const items = [
    { icon: LocateFixed, label: t.shots.show, act: showOnCanvas },
    canContinue && { icon: Link2, label: t.shots.startFromPrevious, act: () => startFrom(board, lead, previous) },
    continued && {
      icon: Unlink2,
      label: t.shots.startAlone,
      act: () =>
        startFrom(
          board,
          lead,
          nodes.find(({ kind }) => kind === "image"),
        ),
    },
    index > 0 && { icon: ArrowUp, label: t.shots.up, act: () => actions.move(lead.id, index - 1) },
    !isLast && { icon: ArrowDown, label: t.shots.down, act: () => actions.move(lead.id, index + 1) },
    { icon: Plus, label: t.shots.addAfter, act: () => actions.add(index + 1) },
    { icon: Trash2, label: t.shots.remove, act: () => actions.remove(row) },
  ];
  return (
    <div className="flex items-start pr-1">
      <ul className="min-w-0 flex-1 space-y-0.5 py-2 pl-1.5 text-xs">
        {nodes.map((node) => (
          <State key={node.id} node={node} />
        ))}
      </ul>
      <IconButton
        icon={isFirstTime ? Sparkles : RotateCw}
        label={(isFirstTime ? t.shots.generate : t.shots.redo)(index + 1)}
        disabled={generate.isPending || nodes.some(isAtWork)}
        onClick={() => generate.mutate(row.due_ids)}
      />
      <Menu items={items.flatMap((item) => item || [])}>
        <IconButton icon={Ellipsis} label={t.shots.more(index + 1)} />
      </Menu>
    </div>
  );
}

function State({ node }: { node: NodeView }) {
  const t = useT();
  const { kind, state, job } = node;
  const Icon = ICONS[kind];
  const findings = state === "done" ? takeOf(node)?.findings.map(t.say).join(" ") : "";
  const reason = state === "failed" && job?.problem ? t.say(job.problem) : findings;
  const colour = COLOURS[findings ? "caution" : state === "done" ? "muted" : MARKS[state].tone];
  return (
    <li className={`relative grid grid-cols-[auto_1fr] items-center gap-x-1.5 ${colour}`} title={reason || undefined}>
      {isAtWork(node) ? <Spinner /> : <Icon className="size-3.5" />}
      <span className="sr-only">{t.node.kinds[kind]}</span>
      <span className="truncate">
        {findings ? t.shots.differs : state === "ready" ? t.shots.notMade : t.node.states[state]}
      </span>
      <span className={state === "failed" ? "col-span-2 line-clamp-2 text-muted" : "sr-only"}>{reason}</span>
    </li>
  );
}
