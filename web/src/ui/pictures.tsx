import { Clapperboard, Download, FileText, Group, Image, Play } from "lucide-react";
import { Dialog } from "radix-ui";
import type { ComponentProps, ReactNode } from "react";
import { originalUrl, previewUrl } from "../api/assets";
import type { NodeView } from "../api/schema";
import { useT } from "../i18n";
import { buttonClass } from "./Button";
import { Modal } from "./Modal";

type Look = { kind?: NodeView["kind"]; className?: string };
type Shown = Look & { assetId: string; name: string };

const ICONS = { group: Group, text: FileText, image: Image, video: Clapperboard };

export function Thumbnail({ assetId, kind = "image", className = "size-10" }: Look & { assetId?: string | null }) {
  const Icon = ICONS[kind];
  const hasPicture = assetId && kind !== "text";
  return (
    <span
      className={`relative grid shrink-0 place-items-center overflow-hidden rounded-md bg-wash text-muted ${className}`}
    >
      {hasPicture ? (
        <img src={previewUrl(assetId)} alt="" loading="lazy" className="size-full min-h-0 object-contain" />
      ) : (
        <Icon />
      )}
      {hasPicture && kind === "video" && (
        <Play className="absolute size-5 rounded-full bg-scrim fill-current p-1 text-on-scrim" />
      )}
    </span>
  );
}

/** Loads only its poster until it is played. */
export function Clip({ assetId, name, ...video }: { assetId: string; name: string } & ComponentProps<"video">) {
  return (
    <video
      src={originalUrl(assetId)}
      poster={previewUrl(assetId)}
      preload="none"
      playsInline
      aria-label={name}
      {...video}
    />
  );
}

/** Its child is the button that opens it. */
export function Lightbox({ assetId, name, kind, children }: Shown & { children: ReactNode }) {
  const t = useT();
  const download = (
    <a href={originalUrl(assetId)} download className={buttonClass()}>
      <Download /> {t.download}
    </a>
  );
  return (
    <Dialog.Root>
      <Dialog.Trigger asChild>{children}</Dialog.Trigger>
      <Modal title={name} actions={download} className="min-w-96">
        {kind === "video" ? (
          <Clip {...{ assetId, name }} controls autoPlay className="max-h-[calc(100dvh-7rem)] w-5xl" />
        ) : (
          <img src={previewUrl(assetId)} alt={name} className="mx-auto max-h-[calc(100dvh-7rem)]" />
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
