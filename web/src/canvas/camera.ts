import { getViewportForBounds, useReactFlow, useReactFlowStoreApi } from "@xyflow/react";
import { useEffect, useMemo, useRef, useState } from "react";
import type { Frame, NodeView } from "../api/schema";
import { useBoard } from "../board/context";
import { getT } from "../i18n";
import { toast } from "../ui/Toasts";
import { bounds, contains } from "./geometry";

export const MIN_ZOOM = 0.05;
export const GLIDE = { duration: 250 };
// Clear of the node titles above and the tools below.
export const FIT = { padding: { top: "76px", bottom: "88px", x: "56px" }, maxZoom: 1 } as const;
// The inspector and its margins.
const INSPECTOR_PIXELS = 328;
const AT_WORK_MS = 4000;

/** Works from our own frames, so it needs no node to be mounted. */
export function useCamera() {
  const flow = useReactFlow();
  const { viewportStore } = useReactFlowStoreApi();
  return useMemo(() => {
    function view(): Frame {
      const { width, height } = viewportStore.getState();
      const { x, y, zoom } = flow.getViewport();
      return { x: -x / zoom, y: -y / zoom, width: width / zoom, height: height / zoom };
    }
    function show(frames: Frame[]) {
      if (!frames.length) return;
      const { width, height } = viewportStore.getState();
      const viewport = getViewportForBounds(bounds(frames), width, height, MIN_ZOOM, FIT.maxZoom, FIT.padding);
      void flow.setViewport(viewport, { ...GLIDE, interpolate: "linear" });
    }
    function centre() {
      const { x, y, width, height } = view();
      return { x: x + width / 2, y: y + height / 2 };
    }
    /** Widens the view to take in a frame, without losing the nodes that it shows. */
    function reveal(frame: Frame, others: Frame[]) {
      const seen = view();
      if (!contains(seen, frame)) show([frame, ...others.filter((other) => contains(seen, other))]);
    }
    /** Slides a node out from under the inspector, as far as its left edge allows. */
    function uncover(frame: Frame) {
      const { x, y, zoom } = flow.getViewport();
      const left = frame.x * zoom + x;
      const covered = left + frame.width * zoom - (viewportStore.getState().width - INSPECTOR_PIXELS);
      const shift = Math.min(covered, left);
      if (shift > 0) void flow.setViewport({ x: x - shift, y, zoom }, { ...GLIDE, interpolate: "linear" });
    }
    return { show, centre, reveal, uncover };
  }, [flow, viewportStore]);
}

/** Selects a node and brings it into view. */
export function useShowNode() {
  const { store } = useBoard();
  const camera = useCamera();
  return (id: string) => {
    const node = store.getState().nodes[id];
    if (!node) return toast(getT().node.gone);
    store.set({ selection: new Set([id]) });
    camera.show([node.frame]);
  };
}

/** Brings nodes made elsewhere into view, or only offers to while the user is at work on the canvas. */
export function useArrivals() {
  const { store } = useBoard();
  const camera = useCamera();
  const touchedAt = useRef(0);
  const [offered, setOffered] = useState<Frame[]>([]);

  useEffect(() => {
    const known = new Set(Object.keys(store.getState().nodes));
    return store.subscribe(({ nodes, savedNodes }, before) => {
      if (nodes === before.nodes) return;
      const added = Object.values(nodes).filter(({ id }) => !known.has(id));
      for (const { id } of added) known.add(id);
      const withInputs = (node: NodeView) => [node, ...node.inputs.flatMap((input) => nodes[input.node_id] ?? [])];
      const frames = added
        .filter(({ id }) => savedNodes[id])
        .flatMap(withInputs)
        .map((node) => node.frame);
      if (!frames.length) return;
      if (Date.now() - touchedAt.current < AT_WORK_MS) setOffered(frames);
      else camera.show(frames);
    });
  }, [store, camera]);

  return {
    areOffered: offered.length > 0,
    show() {
      camera.show(offered);
      setOffered([]);
    },
    touch() {
      touchedAt.current = Date.now();
    },
  };
}
