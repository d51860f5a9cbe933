import { useState } from "react";
import { previewUrl } from "../../api/assets";

const SIZES = [256, 512, 1024] as const;

/** The smallest preview with a longest edge of about so many pixels. */
export const sizedUrl = (assetId: string, pixels: number) =>
  previewUrl(assetId, SIZES.find((size) => pixels <= size * 1.1) ?? 4096);

/** A browser shows the old source until the new one has loaded, so sharpening never blinks. */
export function Picture({ assetId, name, pixels }: { assetId: string; name: string; pixels: number }) {
  const [most, setMost] = useState(pixels);
  if (pixels > most) setMost(pixels);
  return (
    <img
      src={sizedUrl(assetId, most)}
      alt={name}
      draggable={false}
      className="size-full rounded-[inherit] object-cover outline -outline-offset-1 outline-line"
    />
  );
}
