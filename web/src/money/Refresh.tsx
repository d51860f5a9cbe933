import { useMutation } from "@tanstack/react-query";
import { History } from "lucide-react";
import { useBoard, useBoardState } from "../board/context";
import { selectedNodes } from "../board/store";
import { sceneOf } from "../canvas/scene";
import { useT } from "../i18n";
import { Button } from "../ui/Button";
import { toastError } from "../ui/Toasts";
import { refresh } from "./ordering";

/** Redoes what is out of date and free, and quotes the rest. */
export function Refresh() {
  const { cost: t } = useT();
  const board = useBoard();
  const count = useBoardState(({ nodes, run }) =>
    run ? 0 : sceneOf(nodes).items.filter(({ node }) => node.state === "stale").length,
  );
  const selected = useBoardState((state) =>
    selectedNodes(state).flatMap((node) => (node.state === "stale" ? node.id : [])),
  );
  const start = useMutation({ mutationFn: (ids: string[]) => refresh(board, ids), onError: toastError });
  if (!count) return null;
  return (
    <fieldset disabled={start.isPending} className="flex divide-x rounded-lg border bg-raised">
      <Button tone="quiet" title={t.refreshHint} className="rounded-none" onClick={() => start.mutate([])}>
        <History className="text-caution" /> <span className="text-ink">{t.refresh(count)}</span>
      </Button>
      {selected.length > 0 && selected.length < count && (
        <Button tone="quiet" className="rounded-none" onClick={() => start.mutate(selected)}>
          {t.refreshSelection}
        </Button>
      )}
    </fieldset>
  );
}
