import type { ItemView, RequestView } from "../api/schema";
import type { Dictionary } from "../i18n";
import { Thumbnail, ZoomableThumbnail } from "../ui/pictures";

const NO_BREAK = "\u00a0";

export const specsOf = ({ kind, model, ratio, size, quality, duration, voice, price }: RequestView, t: Dictionary) =>
  [
    price ? model : kind === "video" ? t.recipe.byCut : t.recipe.byLayout,
    // A clip's size is only approximate.
    kind === "image" ? size.join("×") : ratio,
    voice,
    duration && t.seconds(duration),
    kind !== "audio" && quality && t.cost.quality(t.recipe.qualities[quality]),
  ]
    .flatMap((part) => (part ? part.replaceAll(" ", NO_BREAK) : []))
    .join(" · ");

export function Result({ item: { asset, title, request }, className }: { item: ItemView; className: string }) {
  const look = { kind: request.kind, className };
  return asset ? <ZoomableThumbnail assetId={asset.id} name={title} {...look} /> : <Thumbnail {...look} />;
}
