import { useQuery } from "@tanstack/react-query";
import { Sparkles } from "lucide-react";
import { useEffect } from "react";
import { readBoard } from "../api/boards";
import { api, at, ok } from "../api/client";
import { refetch } from "../api/queries";
import type { RunView } from "../api/schema";
import { useBoard, useBoardState } from "../board/context";
import { isMedia, selectedNodes } from "../board/store";
import { select } from "../canvas/edits";
import { useIntent } from "../cards/decision";
import { useT } from "../i18n";
import { Button } from "../ui/Button";
import { ErrorText } from "../ui/feedback";
import { CostCard } from "./CostCard";
import { grouped, wishesFor } from "./order";
import { order, useOrder } from "./ordering";

/** Asks for a quote for the selection. An uploaded file in it is only an input. */
export function RunSelection() {
  const t = useT();
  const board = useBoard();
  const ids = useBoardState((state) => {
    const selected = selectedNodes(state);
    const made = selected.filter(
      ({ kind, takes, recipe }) =>
        isMedia({ kind }) && (recipe.prompt || recipe.layout || takes.every((take) => take.job_id)),
    );
    return selected.length > 1 ? made.map((node) => node.id) : [];
  });
  const start = useOrder(() => select(board, []));
  if (!ids.length) return null;
  return (
    <Button tone="solid" disabled={start.isPending} onClick={() => start.mutate(ids)}>
      <Sparkles /> {t.cost.generate(ids.length)}
    </Button>
  );
}

export function RunCard() {
  const { store, canvasId } = useBoard();
  const run = useBoardState((state) => state.run);
  // A quote expires, or a price changes, without an event. This reads only when it is told to refetch.
  useQuery({
    queryKey: ["run", run?.id],
    async queryFn() {
      const { event_number, run } = await readBoard(canvasId);
      if (event_number === store.getState().event_number) store.set({ run });
      return event_number;
    },
    enabled: run?.approved === false,
    initialData: 0,
    staleTime: Infinity,
  });
  return (
    run && (
      <aside
        tabIndex={-1}
        className="nokey pointer-events-auto mb-auto w-104 max-w-full self-start overflow-y-auto rounded-xl bg-raised shadow-float outline-none"
      >
        <Run key={`${run.id}:${run.approved}`} run={run} />
      </aside>
    )
  );
}

function Run({ run }: { run: RunView }) {
  const t = useT();
  const board = useBoard();
  const { send, ...intent } = useIntent(() => refetch("run"));
  const { id: run_id, approved, later, obstacles, can_go_on } = run;
  const waiting = Object.keys(later).map((node_id) => ({ node_id }));
  const decision = {
    ...intent,
    approve: () => send(() => ok(api.POST("/api/runs/{run_id}/approve", at({ run_id })))),
    decline: () => send(() => ok(api.DELETE("/api/runs/{run_id}", at({ run_id })))),
    requote: (wishes = wishesFor(grouped(run.items), {})) => send(() => order(board, [...wishes, ...waiting])),
  };
  // Going on only quotes, so it needs no click.
  useEffect(() => {
    if (can_go_on) send(() => ok(api.POST("/api/runs/{run_id}/continue", at({ run_id }))));
  }, [can_go_on, run_id, send]);
  const notes = (
    <div className="space-y-1 rounded-lg bg-wash p-2.5 empty:hidden">
      {waiting.length > 0 && <p className="caption">{t.cost.later(t.list(Object.values(later)))}</p>}
      {obstacles.map((obstacle) => (
        <p key={obstacle.en} className="text-xs text-caution">
          {t.labelled(t.cost.leftOut, t.say(obstacle))}
        </p>
      ))}
    </div>
  );
  return (
    <CostCard
      order={{ ...run, state: approved ? "approved" : "open" }}
      decision={decision}
      title={t.cost.run}
      notes={notes}
    >
      {approved && (
        <>
          <ErrorText error={intent.error} />
          <Button onClick={decision.decline}>{t.cost.skipRest}</Button>
        </>
      )}
    </CostCard>
  );
}
