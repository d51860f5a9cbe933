import { type CSSProperties, useEffect, useEffectEvent, useRef, useState } from "react";
import { useBoard, useBoardState, useView } from "../board/context";
import { useT } from "../i18n";
import { navigate } from "./input/navigation";
import { point } from "./input/pointer";
import { CanvasNode } from "./nodes/CanvasNode";
import { nameOf } from "./nodes/naming";
import { Overlay } from "./Overlay";
import { usePalette } from "./paint/palette";
import { type Near, render } from "./renderer";
import { edgeId, labelSize } from "./scene";
import "./canvas.css";

/** One 2D canvas for everything, under elements for the few nodes that are near. */
export function Surface({ onLost }: { onLost: (isLost: boolean) => void }) {
  const board = useBoard();
  const t = useT();
  const palette = usePalette();
  const surface = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const layer = useRef<HTMLDivElement>(null);
  const redraw = useRef(() => {});
  const [near, setNear] = useState<Near>({ ids: [], zoom: 1, isLost: false });
  const look = useEffectEvent(() => ({ palette, t }));
  const onNear = useEffectEvent((next: Near) => {
    setNear(next);
    onLost(next.isLost);
  });

  useEffect(() => {
    if (!surface.current || !canvas.current || !layer.current) return;
    const running = new AbortController();
    redraw.current = render(board, { canvas: canvas.current, layer: layer.current, look, onNear }, running.signal);
    navigate(board, surface.current, running.signal);
    point(board, surface.current, running.signal);
    return () => running.abort();
  }, [board]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the painter reads them through `look`.
  useEffect(() => redraw.current(), [palette, t]);

  return (
    <div ref={surface} className="absolute inset-0 touch-none overflow-clip select-none">
      <canvas ref={canvas} aria-busy className="absolute size-full" />
      <div ref={layer} className="absolute origin-top-left will-change-transform">
        <NearNodes {...near} />
      </div>
      <Overlay />
      <p id="canvas-keys" hidden>
        {t.canvas.keys}
      </p>
    </div>
  );
}

function NearNodes({ ids, zoom }: Near) {
  const t = useT();
  // A field must be there for the very next keystroke, which may come before the next frame.
  const edited = [useBoardState((state) => state.writingIn), useView((view) => view.renaming)];
  const all = [...new Set([...ids, ...edited])];
  const nodes = useBoardState((state) => all.flatMap((id) => state.nodes[id ?? ""] ?? []));
  const { nodes: byId } = useBoard().store.getState();
  const sizes = { scale: zoom, "--px": `${1 / zoom}px`, "--label-size": `${labelSize(zoom) / zoom}px` };
  return (
    <div className="origin-top-left" style={sizes as CSSProperties}>
      {nodes.map((node) => (
        <CanvasNode key={node.id} node={node} zoom={zoom} />
      ))}
      {nodes.flatMap((target) =>
        target.inputs
          .flatMap((input) => byId[input.node_id] ?? [])
          .map((source) => (
            // biome-ignore lint/a11y/useSemanticElements: it stands for a painted edge.
            <div
              key={edgeId(source.id, target.id)}
              role="group"
              aria-label={t.canvas.edge(nameOf(source, t), nameOf(target, t))}
              // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard selects and deletes it.
              tabIndex={0}
              data-id={edgeId(source.id, target.id)}
              className="pointer-events-none absolute size-3 -translate-1/2 rounded-full"
              style={{ left: target.frame.x - 12, top: target.frame.y + target.frame.height / 2 }}
            />
          )),
      )}
    </div>
  );
}
