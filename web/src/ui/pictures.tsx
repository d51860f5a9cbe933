import { Download, FileText, Image } from "lucide-react";
import { Dialog } from "radix-ui";
import type { ReactNode } from "react";
import { originalUrl, previewUrl } from "../api/assets";
import type { AssetView } from "../api/schema";
import { useT } from "../i18n";
import { buttonClass } from "./Button";
import { Modal } from "./Modal";

type Props = { assetId?: string | null; kind?: AssetView["kind"]; className?: string };

export function Thumbnail({ assetId, kind = "image", className = "size-10" }: Props) {
  return (
    <span className={`grid shrink-0 place-items-center overflow-hidden rounded-md bg-wash text-muted ${className}`}>
      {kind === "text" ? (
        <FileText />
      ) : assetId ? (
        <img src={previewUrl(assetId)} alt="" loading="lazy" className="size-full min-h-0 object-contain" />
      ) : (
        <Image />
      )}
    </span>
  );
}

/** Its child is the button that opens it. */
export function Lightbox({ assetId, name, children }: { assetId: string; name: string; children: ReactNode }) {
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
        <img src={previewUrl(assetId)} alt={name} className="mx-auto max-h-[calc(100dvh-7rem)]" />
      </Modal>
    </Dialog.Root>
  );
}

export function ZoomableThumbnail({ assetId, name, className }: { assetId: string; name: string; className?: string }) {
  const t = useT();
  return (
    <Lightbox assetId={assetId} name={name}>
      <button
        type="button"
        aria-label={t.viewLarge(name)}
        className="block shrink-0 cursor-zoom-in self-start rounded-md"
      >
        <Thumbnail assetId={assetId} className={className} />
      </button>
    </Lightbox>
  );
}
