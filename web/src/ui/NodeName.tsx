import { type ReactNode, useEffect, useState } from "react";
import { useBoardState } from "../board/context";
import { light, reveal } from "./spotlight";

export function ShotNumber({ id }: { id: string }) {
  const number = useBoardState((state) => state.nodes[id]?.shot?.number);
  return number && <span className="mr-1.5 font-normal text-muted tabular-nums">{number}</span>;
}

/** Lights its node up and leads to it. It is plain text while the node is not on the canvas. */
export function NodeName({ id, className = "", children }: { id: string; className?: string; children: ReactNode }) {
  const exists = useBoardState((state) => id in state.nodes);
  const [isLit, setLit] = useState(false);
  // An effect, so that the light also ends when the name goes from under the pointer.
  useEffect(() => {
    if (!isLit || !exists) return;
    light([id]);
    return () => void light([]);
  }, [isLit, exists, id]);
  if (!exists) return <span className={className}>{children}</span>;
  return (
    <button
      type="button"
      className={`rounded-xs text-left decoration-muted/60 underline-offset-2 hover:underline ${className}`}
      onPointerEnter={() => setLit(true)}
      onPointerLeave={() => setLit(false)}
      onFocus={() => setLit(true)}
      onBlur={() => setLit(false)}
      onClick={() => reveal([id])}
    >
      {children}
    </button>
  );
}
