import { api, at, ok } from "./client";

declare global {
  interface Window {
    /** Begun by public/early.js. */
    earlyBoard?: { id: string; response: Promise<Response> };
  }
}

export function readBoard(canvas_id: string) {
  const early = window.earlyBoard;
  window.earlyBoard = undefined;
  const begun = early?.id === canvas_id && { fetch: () => early.response };
  return ok(api.GET("/api/canvases/{canvas_id}", { ...at({ canvas_id }), ...begun }));
}

export const trashCanvas = (canvas_id: string) => ok(api.DELETE("/api/canvases/{canvas_id}", at({ canvas_id })));

export const restoreCanvas = (canvas_id: string) =>
  ok(api.POST("/api/canvases/{canvas_id}/restore", at({ canvas_id })));
