import {
  AudioLines,
  CaseSensitive,
  Clapperboard,
  Download,
  FileText,
  Group,
  Image,
  Play,
  Tag,
  UserRound,
} from "lucide-react";
import { Dialog } from "radix-ui";
import { type ComponentProps, type ReactNode, useState } from "react";
import { originalUrl, type PreviewSize, previewUrl } from "../api/assets";
import type { AssetView, NodeView } from "../api/schema";
import { type Dictionary, useT } from "../i18n";
import { buttonClass } from "./Button";
import { Modal } from "./Modal";

type Look = { kind?: NodeView["kind"]; className?: string; size?: PreviewSize };
type Shown = Look & { assetId: string; name: string };

export const ICONS = {
  group: Group,
  text: FileText,
  image: Image,
  video: Clapperboard,
  audio: AudioLines,
  font: CaseSensitive,
  fact: Tag,
  subject: UserRound,
};

export const plays = (kind?: NodeView["kind"]) => kind === "video" || kind === "audio";

/** A sound's width and height are only those of its waveform. */
export const measuresOf = ({ kind, width, height, seconds }: AssetView, t: Dictionary, length = t.seconds) =>
  [(kind === "image" || kind === "video") && `${width} × ${height}`, seconds && length(Math.round(seconds) || 1)]
    .filter(Boolean)
    .join(" · ");

export function Thumbnail({
  assetId,
  kind = "image",
  className = "size-10",
  size = 256,
}: Look & { assetId?: string | null }) {
  const Icon = ICONS[kind];
  const hasPicture = assetId && kind !== "text";
  return (
    <span
      className={`relative grid shrink-0 place-items-center overflow-hidden rounded-md bg-wash text-muted ${className}`}
    >
      {hasPicture ? (
        <img src={previewUrl(assetId, size)} alt="" loading="lazy" className="size-full min-h-0 object-contain" />
      ) : (
        <Icon className="max-h-3/5" />
      )}
      {hasPicture && plays(kind) && (
        <Play className="absolute size-5 max-h-3/4 max-w-3/4 rounded-full bg-scrim fill-current p-1 text-on-scrim" />
      )}
    </span>
  );
}

/** A clip, or a sound over its waveform. It loads only that picture until it is played, and silences any other. */
export function Clip({ assetId, name, ...video }: { assetId: string; name: string } & ComponentProps<"video">) {
  return (
    <video
      src={originalUrl(assetId)}
      poster={previewUrl(assetId)}
      preload="none"
      playsInline
      onPlay={({ currentTarget }) => {
        for (const other of document.querySelectorAll("video")) if (other !== currentTarget) other.pause();
      }}
      aria-label={name}
      {...video}
    />
  );
}

export function DownloadLink({ assetId }: { assetId: string }) {
  const t = useT();
  return (
    <a
      href={originalUrl(assetId)}
      download
      aria-label={t.download}
      title={t.download}
      className={buttonClass({ tone: "quiet", size: "icon" })}
    >
      <Download />
    </a>
  );
}

/** Fits the window, and shows every pixel on a click. */
function FullPicture({ assetId, name }: Shown) {
  const t = useT();
  const [isActual, setActual] = useState(false);
  return (
    <button
      type="button"
      aria-label={t.actualSize}
      aria-pressed={isActual}
      className="mx-auto block min-h-40 cursor-zoom-in -outline-offset-2 aria-pressed:cursor-zoom-out"
      onClick={() => setActual(!isActual)}
    >
      <img
        src={previewUrl(assetId, 4096)}
        alt={name}
        className={isActual ? "max-w-none" : "max-h-[calc(100dvh-7rem)]"}
      />
    </button>
  );
}

/** Its child is the button that opens it. */
export function Lightbox({ assetId, name, kind, children }: Shown & { children: ReactNode }) {
  return (
    <Dialog.Root>
      <Dialog.Trigger asChild>{children}</Dialog.Trigger>
      <Modal title={name} actions={<DownloadLink assetId={assetId} />} className="min-w-80">
        {plays(kind) ? (
          <Clip {...{ assetId, name }} controls autoPlay className="max-h-[calc(100dvh-7rem)] w-5xl bg-scrim" />
        ) : (
          <FullPicture {...{ assetId, name }} />
        )}
      </Modal>
    </Dialog.Root>
  );
}

export function ZoomableThumbnail({ name, className, ...asset }: Shown) {
  const t = useT();
  return (
    <Lightbox {...asset} name={name}>
      <button
        type="button"
        aria-label={t.viewLarge(name)}
        className="block shrink-0 cursor-zoom-in self-start rounded-md"
      >
        <Thumbnail {...asset} className={className} />
      </button>
    </Lightbox>
  );
}
