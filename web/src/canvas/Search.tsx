import { Search as SearchIcon } from "lucide-react";
import { Dialog } from "radix-ui";
import { type KeyboardEvent, useEffect, useMemo, useState } from "react";
import { useBoard, useBoardState } from "../board/context";
import { useT } from "../i18n";
import { isComposing } from "../ui/keys";
import { Thumbnail } from "../ui/pictures";
import { useCamera } from "./camera";
import { find } from "./finding";
import { nameOf, pictureOf } from "./nodes/naming";

const MOST_SHOWN = 40;
const intoView = (row: HTMLElement | null) => void row?.scrollIntoView({ block: "nearest" });

/** The content of a `Dialog.Root`. */
export function Search({ onClosed }: { onClosed: () => void }) {
  const t = useT();
  const { view } = useBoard();
  const camera = useCamera();
  const nodes = useBoardState((state) => state.nodes);
  const [query, setQuery] = useState("");
  const [active, setActive] = useState(0);
  const all = useMemo(() => find(Object.values(nodes), query), [nodes, query]);
  const found = all.slice(0, MOST_SHOWN);

  useEffect(() => {
    view.setState({ lit: new Set(query.trim() ? all.map(({ node }) => node.id) : []) });
    return () => view.setState({ lit: new Set() });
  }, [view, all, query]);

  function go(at: number) {
    const id = found[at]?.node.id;
    if (!id) return;
    view.setState({ panel: null });
    camera.showNodes([id]);
  }
  function onKeyDown(event: KeyboardEvent) {
    if (isComposing(event)) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) setActive((active + step + found.length) % (found.length || 1));
    else if (event.key === "Enter") go(active);
    else return;
    event.preventDefault();
  }

  return (
    <Dialog.Content
      aria-describedby={undefined}
      className="panel absolute inset-x-0 top-4 z-20 mx-auto w-md max-w-[calc(100%-2rem)] overflow-hidden"
      onEscapeKeyDown={(event) => event.isComposing && event.preventDefault()}
      onCloseAutoFocus={(event) => {
        event.preventDefault();
        if (document.activeElement === document.body) onClosed();
      }}
    >
      <Dialog.Title className="sr-only">{t.canvas.commands.search}</Dialog.Title>
      <div className="flex items-center gap-2.5 px-3.5 text-muted">
        <SearchIcon />
        <input
          role="combobox"
          aria-expanded
          aria-controls="found"
          aria-activedescendant={found[active] && `found-${active}`}
          aria-label={t.canvas.commands.search}
          placeholder={t.canvas.search.hint}
          className="h-11 min-w-0 flex-1 text-base text-ink outline-none"
          value={query}
          onChange={(event) => {
            setQuery(event.target.value);
            setActive(0);
          }}
          onKeyDown={onKeyDown}
        />
        <span className="caption tabular-nums">{all.length || ""}</span>
      </div>
      <div
        id="found"
        role="listbox"
        aria-label={t.canvas.commands.search}
        className="max-h-84 overflow-y-auto border-t p-1 empty:hidden"
      >
        {found.map(({ node, passage }, at) => (
          <button
            key={node.id}
            ref={at === active ? intoView : undefined}
            id={`found-${at}`}
            type="button"
            role="option"
            tabIndex={-1}
            aria-selected={at === active}
            className="flex w-full items-center gap-2.5 rounded-lg p-1.5 text-left aria-selected:bg-wash"
            onPointerMove={() => setActive(at)}
            onClick={() => go(at)}
          >
            <Thumbnail assetId={pictureOf(node)?.id} kind={node.kind} className="size-9" />
            <span className="min-w-0 *:block *:truncate">
              <span className="font-medium">{nameOf(node, t)}</span>
              <span className="caption">{passage}</span>
            </span>
          </button>
        ))}
      </div>
      {!found.length && (
        <p role="status" className="border-t p-5 text-center text-muted">
          {t.canvas.search.none}
        </p>
      )}
    </Dialog.Content>
  );
}
