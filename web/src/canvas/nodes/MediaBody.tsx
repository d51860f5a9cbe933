import {
  AudioLines,
  CircleAlert,
  CircleHelp,
  Clock,
  Download,
  History,
  ImagePlus,
  Play,
  Sparkles,
  TriangleAlert,
} from "lucide-react";
import { useEffect, useRef, useState } from "react";
import type { NodeView } from "../../api/schema";
import { useBoardState } from "../../board/context";
import { gistOf } from "../../board/facts";
import { isAtWork } from "../../board/store";
import { useT } from "../../i18n";
import { Elapsed } from "../../jobs/Elapsed";
import { Progress } from "../../jobs/Progress";
import { Spinner } from "../../ui/feedback";
import { Clip, plays } from "../../ui/pictures";
import { nameOf, pictureOf, takeOf } from "./naming";
import { Picture, sizedUrl } from "./Picture";

const LOOKS = {
  unconfigured: { Icon: ImagePlus, colour: "text-muted", tint: "" },
  ready: { Icon: Sparkles, colour: "text-ink", tint: "" },
  queued: { Icon: Clock, colour: "text-ink", tint: "" },
  making: { Icon: Spinner, colour: "text-ink", tint: "" },
  failed: { Icon: CircleAlert, colour: "text-danger", tint: "bg-danger/12" },
  unknown: { Icon: CircleHelp, colour: "text-caution", tint: "bg-caution/12" },
  undelivered: { Icon: Download, colour: "text-caution", tint: "bg-caution/12" },
  stale: { Icon: History, colour: "text-caution", tint: "bg-caution/12" },
};

// In screen pixels.
const DESCRIBED_FROM = 110;
const FINDINGS_FROM = 320;

export function MediaBody({ node, pixels }: { node: NodeView; pixels: number }) {
  const t = useT();
  const picture = pictureOf(node);
  const { state, job } = node;
  const gist = useBoardState(({ nodes }) => gistOf(node, nodes));
  const isRoomy = pixels / devicePixelRatio > DESCRIBED_FROM;
  const findings = takeOf(node)?.findings.map(t.say).join(" ");
  const look = state !== "done" && LOOKS[state];
  const Icon = look && (state === "unconfigured" && node.kind === "audio" ? AudioLines : look.Icon);
  const problem = job?.state !== "cancelled" && job?.problem;
  const needsYou = job?.controls.includes("check");
  // Only the reason for a failure is worth covering a picture with.
  const detail = !needsYou && (problem ? t.say(problem) : !picture && isRoomy && gist);
  const heading = picture ? "*:[svg]:size-[1.2em]" : "flex-col *:[svg]:size-[1.5em]";
  const place = picture
    ? "panel top-2 left-2 max-w-[calc(100%-1rem)] px-[0.7em] py-[0.4em]"
    : `inset-0 items-center justify-center-safe p-[1em] text-center ${look ? look.tint : ""}`;
  return (
    <>
      {picture && plays(picture.kind) && (
        <Player key={picture.id} assetId={picture.id} name={nameOf(node, t)} pixels={pixels} />
      )}
      {picture && !plays(picture.kind) && (
        <Picture key={picture.id} assetId={picture.id} name={nameOf(node, t)} pixels={pixels} />
      )}
      {isAtWork(node) && <div className="absolute inset-0 bg-line motion-safe:animate-pulse" />}
      {!look && findings && (
        <p
          title={findings}
          className={`absolute flex gap-[0.4em] text-(length:--label-size) leading-normal text-caution ${place}`}
        >
          <TriangleAlert className="mt-[0.15em] size-[1.2em]" />
          <span className={pixels / devicePixelRatio > FINDINGS_FROM ? "truncate" : "sr-only"}>{findings}</span>
        </p>
      )}
      {look && Icon && (
        <div className={`absolute flex flex-col gap-[0.5em] text-(length:--label-size) leading-normal ${place}`}>
          <p className={`flex items-center gap-[0.4em] font-medium ${heading} ${look.colour}`}>
            <Icon /> {job?.overdue ? t.jobs.states.overdue : t.node.states[state]}
            {isAtWork(node) && job && <Elapsed job={job} />}
          </p>
          {job && <Progress job={job} />}
          {detail && <p className="line-clamp-3 shrink-0 text-balance text-muted">{detail}</p>}
          {needsYou && <p>{t.node.resolve}</p>}
        </div>
      )}
    </>
  );
}

/** A clip or a sound drags like a picture until it plays. From then on, the pointer and keys belong to its controls. */
function Player({ pixels, ...clip }: { assetId: string; name: string; pixels: number }) {
  const t = useT();
  const video = useRef<HTMLVideoElement>(null);
  const [started, setStarted] = useState(false);
  // The play button had the focus, and is gone.
  useEffect(() => {
    if (started) video.current?.focus({ preventScroll: true });
  }, [started]);
  return (
    <>
      <Picture assetId={clip.assetId} name="" pixels={pixels} />
      <Clip
        {...clip}
        ref={video}
        controls={started}
        poster={sizedUrl(clip.assetId, pixels)}
        className="absolute inset-0 size-full object-cover"
        onEnded={() => setStarted(false)}
        onPause={() => [...document.querySelectorAll("video")].some((each) => !each.paused) && setStarted(false)}
        onBlur={({ currentTarget }) => currentTarget.paused && setStarted(false)}
      />
      {!started && (
        <button
          type="button"
          aria-label={t.node.play(clip.name)}
          className="absolute inset-0 m-auto grid size-12 place-items-center rounded-full bg-scrim text-on-scrim"
          onClick={() => {
            setStarted(true);
            // A format that this browser cannot play is explained by its own controls.
            video.current?.play().catch(() => {});
          }}
        >
          <Play className="size-5 fill-current" />
        </button>
      )}
    </>
  );
}
