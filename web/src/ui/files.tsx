import { type DragEvent, useState } from "react";
import { upload } from "../api/assets";
import { newId, reasonOf } from "../api/client";
import type { AssetView } from "../api/schema";
import { getT, useT } from "../i18n";
import { Bar } from "./feedback";
import { toast } from "./Toasts";

export function pickFiles(
  onFiles: (files: File[]) => void,
  options: { accept?: string; multiple?: boolean; webkitdirectory?: boolean } = {},
) {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true }, options);
  input.onchange = () => onFiles([...(input.files ?? [])]);
  input.click();
}

/** Spread `handlers` on a positioned element, and render `hint` inside it. */
export function useFileDrop(label: string, onFiles: (files: File[], event: DragEvent) => void) {
  const [isOver, setOver] = useState(false);
  const handlers = {
    onDragOver(event: DragEvent) {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      setOver(true);
    },
    onDragLeave: () => setOver(false),
    onDrop(event: DragEvent) {
      setOver(false);
      if (!event.dataTransfer.files.length) return;
      event.preventDefault();
      onFiles([...event.dataTransfer.files], event);
    },
  };
  const hint = isOver && (
    <div className="pointer-events-none absolute inset-2 z-20 grid place-items-center rounded-xl border-2 border-dashed border-rule bg-surface/80 text-base font-medium">
      {label}
    </div>
  );
  return { handlers, hint };
}

type Upload = { id: string; name: string; fraction: number };

/** Files are handed on in their order. Two travel at a time, which leaves the browser connections to spare. */
export function useUploads() {
  const [uploads, setUploads] = useState<Upload[]>([]);
  async function start(files: File[], onUploaded: (asset: AssetView) => void) {
    const queue = files.map((file) => ({ id: newId(), name: file.name, fraction: 0, file }));
    setUploads((all) => [...all, ...queue]);
    let previous = Promise.resolve();
    for (const { id, file } of queue) {
      const report = (fraction: number) =>
        setUploads((all) => all.map((each) => (each.id === id ? { ...each, fraction } : each)));
      const sent = upload(file, report).catch((error) => {
        const t = getT();
        toast(t.labelled(file.name, t.say(reasonOf(error))));
      });
      await previous;
      previous = sent.then((asset) => {
        if (asset) onUploaded(asset);
        setUploads((all) => all.filter((each) => each.id !== id));
      });
    }
  }
  return [uploads, start] as const;
}

export function UploadProgress({ uploads }: { uploads: Upload[] }) {
  const t = useT();
  return uploads.map(({ id, name, fraction }) => (
    <div key={id} className="flex w-36 flex-col justify-center gap-1.5 rounded-lg border bg-raised p-2">
      <span className="caption truncate">{name}</span>
      <Bar label={t.uploading(name)} fraction={fraction} />
    </div>
  ));
}
