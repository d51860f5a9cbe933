import { useQuery } from "@tanstack/react-query";
import { ReactFlowProvider } from "@xyflow/react";
import { api, at, ok, Problem } from "../api/client";
import { BoardProvider } from "../board/context";
import { ChatPanel } from "../chat/ChatPanel";
import { NotFound } from "../home/NotFound";
import { Pending } from "../ui/feedback";
import { Canvas } from "./Canvas";
import { Header } from "./Header";

export function CanvasPage({ canvasId, conversationId }: { canvasId: string; conversationId?: string }) {
  // Read once for each visit: from then on, events keep it current.
  const board = useQuery({
    queryKey: ["board", canvasId],
    queryFn: () => ok(api.GET("/api/canvases/{canvas_id}", at({ canvas_id: canvasId }))),
    staleTime: Infinity,
    gcTime: 0,
  });
  if (board.error instanceof Problem && board.error.status === 404) return <NotFound />;
  return (
    <div className="flex h-dvh overflow-clip">
      {board.data ? (
        <BoardProvider view={board.data}>
          <ReactFlowProvider>
            <main className="flex min-w-0 flex-1 flex-col">
              <Header />
              <Canvas />
            </main>
            <ChatPanel conversationId={conversationId} />
          </ReactFlowProvider>
        </BoardProvider>
      ) : (
        <Pending query={board} />
      )}
    </div>
  );
}
