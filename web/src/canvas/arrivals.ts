import { useEffect, useRef, useState } from "react";
import { useBoard } from "../board/context";
import { useCamera } from "./camera";
import { contains } from "./geometry";
import { itemsOf, sceneOf } from "./scene";

const AT_WORK_MS = 4000;

/** Brings nodes made elsewhere into view, or only offers to while the user is at work on the canvas. */
export function useArrivals() {
  const { store, view } = useBoard();
  const camera = useCamera();
  const touchedAt = useRef(0);
  const [offered, setOffered] = useState<string[]>([]);

  useEffect(() => {
    const known = new Set(Object.keys(store.getState().nodes));
    return store.subscribe(({ nodes, savedNodes, writingIn }, before) => {
      if (nodes === before.nodes) return;
      const scene = sceneOf(nodes);
      const added = scene.items.filter(({ id }) => !known.has(id));
      for (const { id } of added) known.add(id);
      const theirs = added.filter(({ id }) => savedNodes[id]);
      if (!theirs.length) return;
      const ids = theirs.flatMap(({ id, node }) => [id, ...node.inputs.map((input) => input.node_id)]);
      const { draft, renaming } = view.getState();
      const isAtWork = nodes[writingIn ?? renaming ?? ""] || draft || Date.now() - touchedAt.current < AT_WORK_MS;
      if (!isAtWork) camera.show(itemsOf(scene, ids).map((item) => item.frame));
      else if (!theirs.every(({ frame }) => contains(camera.seen(), frame))) setOffered((all) => [...all, ...ids]);
    });
  }, [store, view, camera]);

  return {
    areOffered: offered.length > 0,
    show() {
      camera.show(itemsOf(sceneOf(store.getState().nodes), offered).map((item) => item.frame));
      setOffered([]);
    },
    touch() {
      touchedAt.current = Date.now();
    },
  };
}
