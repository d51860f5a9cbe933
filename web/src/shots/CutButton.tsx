import { useMutation } from "@tanstack/react-query";
import { Play, Scissors } from "lucide-react";
import { useBoard, useBoardState } from "../board/context";
import { isAtWork } from "../board/store";
import { nameOf, pictureOf } from "../canvas/nodes/naming";
import { useT } from "../i18n";
import { JobControls } from "../jobs/JobControls";
import { Progress } from "../jobs/Progress";
import { Button } from "../ui/Button";
import { Badge, Spinner } from "../ui/feedback";
import { Lightbox } from "../ui/pictures";
import { cut } from "./edits";

/** Makes a group's cut, follows it, and plays it. */
export function CutButton({ groupId, cutId }: { groupId: string; cutId: string | null }) {
  const t = useT();
  const board = useBoard();
  const node = useBoardState(({ nodes }) => nodes[cutId ?? ""]);
  const start = useMutation({ mutationFn: () => cut(board, groupId) });
  if (node?.job && isAtWork(node)) {
    return (
      <div className="flex h-8 items-center gap-2.5">
        <Spinner /> {t.shots.cutting}
        <Progress job={node.job} />
        <JobControls job={node.job} />
      </div>
    );
  }
  const film = node && pictureOf(node);
  return (
    <>
      {node?.state === "failed" && node.job?.problem && (
        <p role="alert" className="text-xs text-danger">
          {t.say(node.job.problem)}
        </p>
      )}
      {film && (
        <Lightbox assetId={film.id} kind="video" name={nameOf(node, t)}>
          <Button>
            <Play /> {t.shots.play} {node.state === "stale" && <Badge tone="caution">{t.node.states.stale}</Badge>}
          </Button>
        </Lightbox>
      )}
      <Button tone="solid" title={t.shots.cutHint} disabled={start.isPending} onClick={() => start.mutate()}>
        <Scissors /> {t.shots.cut} · {t.recipe.free}
      </Button>
    </>
  );
}
