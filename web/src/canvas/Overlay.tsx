import type { Frame } from "../api/schema";
import { useBoardState, useView } from "../board/context";
import type { Point } from "../board/view";
import { curve, portOf, toScreen } from "./geometry";
import { ROOMY } from "./input/hits";
import { isGroup, itemsOf, placeOf, sceneOf } from "./scene";

const styleOf = ({ x, y, width, height }: Frame) => ({ translate: `${x}px ${y}px`, width, height });
const CORNERS = ["-top-1 -left-1", "-top-1 -right-1", "-bottom-1 -left-1", "-bottom-1 -right-1"];
const PORT = "absolute top-1/2 size-3 -translate-y-1/2 rounded-full border-2 border-muted bg-raised";

/** Grips, ports, guides and the like: over both views, and always the same size on the screen. */
export function Overlay() {
  const { draft, hovered, ...viewport } = useView(({ x, y, zoom, draft, hovered }) => ({ x, y, zoom, draft, hovered }));
  const { nodes, selection } = useBoardState(({ nodes, selection }) => ({ nodes, selection }));
  const alone = selection.size === 1 ? [...selection] : [];
  const handled = draft && !draft.resizing ? [] : itemsOf(sceneOf(nodes), new Set([...alone, hovered ?? ""]));
  const onScreen = (point: Point) => portOf(toScreen({ ...point, width: 0, height: 0 }, viewport), 1);
  const wire = draft?.wire && curve(onScreen(draft.wire[0]), onScreen(draft.wire[1])).map(({ x, y }) => `${x} ${y}`);
  return (
    <div className="pointer-events-none *:absolute *:top-0 *:left-0">
      {handled.map((item) => {
        const box = toScreen(placeOf(item, draft), viewport);
        return (
          Math.max(box.width, box.height) >= ROOMY && (
            <div key={item.id} className="will-change-transform" style={styleOf(box)}>
              {alone.includes(item.id) &&
                CORNERS.map((corner) => (
                  <i key={corner} className={`absolute size-2 rounded-xs border border-ink bg-raised ${corner}`} />
                ))}
              {!isGroup(item) &&
                ["-left-1.5", "-right-1.5"].map((side) => <i key={side} className={`${PORT} ${side}`} />)}
            </div>
          )
        );
      })}
      {draft?.guides?.map((line, at) => (
        <i
          // biome-ignore lint/suspicious/noArrayIndexKey: a guide is nothing but its place.
          key={at}
          data-guide
          className="min-h-px min-w-px bg-danger will-change-transform"
          style={styleOf(toScreen(line, viewport))}
        />
      ))}
      {draft?.box && <i className="border border-muted bg-wash" style={styleOf(toScreen(draft.box, viewport))} />}
      {wire && (
        <svg aria-hidden="true" className="size-full fill-none stroke-ink stroke-[1.5]">
          <path d={`M${wire[0]}C${wire.slice(1)}`} />
        </svg>
      )}
    </div>
  );
}
