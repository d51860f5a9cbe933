import { api, newId, ok } from "./client";
import type { TakeView } from "./schema";

/** The browser saves it as it arrives, under the server's name for it. */
const save = (href: string) => Object.assign(document.createElement("a"), { href, download: "" }).click();

export const saveTake = (takeId: string, format: TakeView["formats"][number]) =>
  save(`/api/takes/${takeId}/file?format=${format}`);

export const exportCanvas = (canvasId: string) => save(`/api/canvases/${canvasId}/export`);

/** With no ids, it holds everything. */
export function handOver(canvasId: string, language: string, nodeIds: string[] = []) {
  const action = `/api/canvases/${canvasId}/handover?language=${language}`;
  if (!nodeIds.length) return save(action);
  // A large selection would not fit in an address.
  const form = Object.assign(document.createElement("form"), { action, method: "post" });
  form.append(Object.assign(document.createElement("input"), { name: "node_ids", value: nodeIds.join() }));
  document.body.appendChild(form).submit();
  form.remove();
}

export function importCanvas(file: File) {
  const form = new FormData();
  form.append("id", newId());
  form.append("file", file);
  return ok(api.POST("/api/canvases/import", { body: form as never }));
}
