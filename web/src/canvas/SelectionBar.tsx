import {
  Copy,
  Expand,
  Group,
  LayoutGrid,
  Pencil,
  Table2,
  TextCursorInput,
  Trash2,
  Ungroup,
  UserRoundPlus,
} from "lucide-react";
import { type ReactNode, useMemo } from "react";
import type { Frame } from "../api/schema";
import { useBoardState, useView } from "../board/context";
import { useT } from "../i18n";
import { IconButton } from "../ui/Button";
import { Lightbox } from "../ui/pictures";
import type { Commands } from "./commands";
import { bounds, clamp, overlaps, seenIn, toScreen } from "./geometry";
import { nameOf, pictureOf } from "./nodes/naming";
import { itemsOf, sceneOf } from "./scene";

const TOOLS = [
  ["edit", Pencil],
  ["rename", TextCursorInput],
  ["table", Table2],
  ["makeSubject", UserRoundPlus],
  ["group", Group],
  ["ungroup", Ungroup],
  ["tidy", LayoutGrid],
  ["duplicate", Copy],
  ["delete", Trash2],
] as const;

export function SelectionBar({ commands }: { commands: Commands }) {
  const t = useT();
  const { nodes, selection } = useBoardState(({ nodes, selection }) => ({ nodes, selection }));
  const items = useMemo(() => itemsOf(sceneOf(nodes), selection), [nodes, selection]);
  const [first, another] = items;
  if (!first) return null;
  const picture = !another && pictureOf(first.node);
  const name = nameOf(first.node, t);
  return (
    <Above frame={bounds(items.map((item) => item.frame))}>
      {picture && (
        <Lightbox assetId={picture.id} kind={picture.kind} name={name}>
          <IconButton icon={Expand} label={t.viewLarge(name)} />
        </Lightbox>
      )}
      {TOOLS.filter(([tool]) => commands[tool].can?.() && (another || tool !== "group")).map(([tool, icon]) => (
        <IconButton key={tool} icon={icon} label={t.canvas.commands[tool]} onClick={() => commands[tool].run()} />
      ))}
    </Above>
  );
}

function Above({ frame, children }: { frame: Frame; children: ReactNode }) {
  const t = useT();
  const translate = useView((view) => {
    if (view.draft || !overlaps(seenIn(view), frame)) return undefined;
    const { x, y, width } = toScreen(frame, view);
    const left = Math.round(clamp(x + width / 2, 110, view.width - 110));
    return `calc(${left}px - 50%) ${Math.round(Math.max(y - 64, 8))}px`;
  });
  return (
    <div
      role="toolbar"
      aria-label={t.canvas.selection}
      hidden={!translate}
      className="panel absolute top-0 left-0 flex p-0.5 will-change-transform"
      style={{ translate }}
    >
      {children}
    </div>
  );
}
