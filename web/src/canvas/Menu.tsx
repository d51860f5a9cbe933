import { DropdownMenu } from "radix-ui";
import { useRef } from "react";
import { useBoard, useView } from "../board/context";
import { useT } from "../i18n";
import { lastCopied } from "./clipboard";
import { type Commands, KEYS, type Name } from "./commands";
import { toBoard } from "./geometry";
import { spell } from "./input/caps";

const FOR_SELECTION: Name[][] = [
  ["edit", "rename", "table", "makeSubject"],
  ["cut", "copy", "duplicate"],
  ["group", "ungroup", "members", "tidy", "fitSelection"],
  ["delete"],
];
const FOR_EDGES: Name[][] = [["delete"]];
const FOR_CANVAS: Name[][] = [
  ["addText", "addImage", "addVideo", "addAudio", "addPoster", "addFact", "addSubject", "upload"],
  ["paste", "selectAll", "tidy"],
  ["table", "fit", "actualSize", "search", "shortcuts"],
];

export function Menu({ commands, onClosed }: { commands: Commands; onClosed: () => void }) {
  const t = useT();
  const { view } = useBoard();
  const at = useView((state) => state.menuAt);
  const chosen = useRef<() => void>(undefined);
  if (!at) return null;
  const offered = commands.copy.can?.() ? FOR_SELECTION : commands.delete.can?.() ? FOR_EDGES : FOR_CANVAS;
  const sections = offered.map((names) => names.filter((name) => commands[name].can?.() ?? true));
  return (
    <DropdownMenu.Root open modal={false} onOpenChange={() => view.setState({ menuAt: null })}>
      <DropdownMenu.Trigger
        aria-label={t.canvas.menu}
        tabIndex={-1}
        className="absolute"
        style={{ left: at.x, top: at.y }}
      />
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="start"
          side="right"
          sideOffset={2}
          collisionPadding={8}
          loop
          className="panel z-30 min-w-56 divide-y outline-none"
          onContextMenu={(event) => event.preventDefault()}
          // A command runs once the menu has let go of the focus, which it may want for a field.
          onCloseAutoFocus={(event) => {
            event.preventDefault();
            if (document.activeElement === document.body) onClosed();
            chosen.current?.();
            chosen.current = undefined;
          }}
        >
          {sections.map(
            (names) =>
              names.length > 0 && (
                <DropdownMenu.Group key={names[0]} className="p-1">
                  {names.map((name) => (
                    <DropdownMenu.Item
                      key={name}
                      disabled={name === "paste" && !lastCopied().length}
                      className="flex h-7.5 cursor-default items-center justify-between gap-6 rounded-lg px-2.5 outline-none data-disabled:opacity-40 data-highlighted:bg-wash"
                      onSelect={() => {
                        chosen.current = () => commands[name].run(toBoard(at, view.getState()));
                      }}
                    >
                      {t.canvas.commands[name]}
                      <span aria-hidden="true" className="caption">
                        {spell(KEYS[name]?.[0])}
                      </span>
                    </DropdownMenu.Item>
                  ))}
                </DropdownMenu.Group>
              ),
          )}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
