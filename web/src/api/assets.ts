import { failure } from "./client";
import type { AssetView } from "./schema";

/** The longest edge, in pixels. */
export type PreviewSize = 64 | 256 | 512 | 1024 | 4096;

export const previewUrl = (assetId: string, size: PreviewSize = 1024) => `/api/assets/${assetId}/preview?size=${size}`;
export const originalUrl = (assetId: string) => `/api/assets/${assetId}/original`;

/** Uses XMLHttpRequest because fetch cannot report the progress of an upload. */
export function upload(file: File, onProgress?: (fraction: number) => void): Promise<AssetView> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", "/api/assets");
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => onProgress?.(loaded / total);
    request.onerror = () => reject(failure(0, null));
    request.onload = () =>
      request.status === 200 ? resolve(request.response) : reject(failure(request.status, request.response));
    const form = new FormData();
    form.append("file", file);
    request.send(form);
  });
}
