import { QueryClient, useQuery } from "@tanstack/react-query";
import { api, at, ok, Problem } from "./client";
import type { MessageForm, StudioView } from "./schema";

// The server is usually on this computer, so the browser's idea of "offline" says nothing about it.
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { networkMode: "always", retry: (count, error) => !(error instanceof Problem) && count < 2 },
    mutations: { networkMode: "always" },
  },
});

export const useStudio = () => useQuery({ queryKey: ["studio"], queryFn: () => ok(api.GET("/api/studio")) }).data;

export const useGuides = () => useQuery({ queryKey: ["guides"], queryFn: () => ok(api.GET("/api/guides")) }).data ?? [];

/** For what can change without an event: a quote expires, or Settings change a price. */
export function refetch(...kinds: ("canvases" | "studio" | "guides" | "thread" | "offer" | "run" | "live" | "team")[]) {
  for (const kind of kinds) void queryClient.invalidateQueries({ queryKey: [kind] });
}

export function studioChanged(studio: StudioView) {
  queryClient.setQueryData(["studio"], studio);
  refetch("thread", "offer", "run");
}

export const saveCanvas = (canvas_id: string, name = "") =>
  ok(api.PUT("/api/canvases/{canvas_id}", { ...at({ canvas_id }), body: { name } }));

export const undoBatch = (batch_id: string) => ok(api.POST("/api/batches/{batch_id}/undo", at({ batch_id })));

/** A conversation begins with its first message. Both requests are safe to repeat. */
export async function sendMessage(canvas_id: string, conversation_id: string, message: MessageForm) {
  const conversation = at({ conversation_id });
  await ok(api.PUT("/api/conversations/{conversation_id}", { ...conversation, body: { canvas_id } }));
  await ok(api.POST("/api/conversations/{conversation_id}/messages", { ...conversation, body: message }));
}

export const continueConversation = (conversation_id: string, wait_id?: string | null) =>
  ok(api.POST("/api/conversations/{conversation_id}/continue", { ...at({ conversation_id }), body: { wait_id } }));
