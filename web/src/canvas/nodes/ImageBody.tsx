import { CircleAlert, CircleHelp, Clock, History, ImagePlus, Sparkles } from "lucide-react";
import { previewUrl } from "../../api/assets";
import type { NodeView } from "../../api/schema";
import { useT } from "../../i18n";
import { JobControls } from "../../jobs/JobControls";
import { Spinner } from "../../ui/feedback";
import { nameOf, pictureOf } from "./naming";

const LOOKS = {
  unconfigured: { Icon: ImagePlus, colour: "text-muted" },
  ready: { Icon: Sparkles, colour: "text-ink" },
  queued: { Icon: Clock, colour: "text-ink" },
  making: { Icon: Spinner, colour: "text-ink" },
  failed: { Icon: CircleAlert, colour: "text-danger" },
  unknown: { Icon: CircleHelp, colour: "text-caution" },
  undelivered: { Icon: CircleAlert, colour: "text-caution" },
  stale: { Icon: History, colour: "text-caution" },
};

export function ImageBody({ node }: { node: NodeView }) {
  const t = useT();
  const picture = pictureOf(node);
  const { state, job, recipe } = node;
  const look = state !== "done" && LOOKS[state];
  const problem = (state === "failed" || state === "unknown") && job?.problem;
  const detail = problem ? t.say(problem) : !picture && (recipe.layout?.headline ?? recipe.prompt);
  const place = picture
    ? "panel top-2 left-2 max-w-[calc(100%-1rem)] px-[0.7em] py-[0.4em]"
    : "inset-0 items-center justify-center p-5 text-center";
  return (
    <>
      {picture && (
        <img
          src={previewUrl(picture.id)}
          alt={nameOf(node, t)}
          draggable={false}
          className="size-full object-contain"
        />
      )}
      {(state === "making" || state === "queued") && (
        <div className="absolute inset-0 bg-line motion-safe:animate-pulse" />
      )}
      {look && (
        <div className={`absolute flex flex-col gap-[0.5em] text-(length:--label-size) leading-normal ${place}`}>
          <p className={`flex items-center gap-[0.4em] font-medium *:size-[1.2em] ${look.colour}`}>
            <look.Icon /> {t.node.states[state]}
          </p>
          {detail && <p className="line-clamp-4 text-muted">{detail}</p>}
          {job && <JobControls job={job} />}
        </div>
      )}
    </>
  );
}
