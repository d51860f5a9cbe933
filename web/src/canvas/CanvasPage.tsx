import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { readBoard } from "../api/boards";
import { Problem } from "../api/client";
import { BoardProvider } from "../board/context";
import { type Pane, PaneTabs } from "../chat/PaneTabs";
import { NotFound } from "../home/NotFound";
import { Trashed } from "../home/Trashed";
import { useCode } from "../ui/code";
import { Pending } from "../ui/feedback";
import { useIsPhone } from "../ui/phone";
import { Canvas } from "./Canvas";
import { Header } from "./Header";

export function CanvasPage({ canvasId, conversationId }: { canvasId: string; conversationId?: string }) {
  // Read once for each visit: from then on, events keep it current.
  const board = useQuery({
    queryKey: ["board", canvasId],
    queryFn: () => readBoard(canvasId),
    staleTime: Infinity,
    gcTime: 0,
  });
  if (board.error instanceof Problem && board.error.status === 404) return <NotFound />;
  return board.data ? (
    <BoardProvider view={board.data}>
      <Panes conversationId={conversationId} />
    </BoardProvider>
  ) : (
    <main className="flex h-dvh">
      <Pending query={board} />
    </main>
  );
}

/** Side by side, or on a phone one over the other. The covered one keeps its size, view and scroll. */
function Panes({ conversationId }: { conversationId?: string }) {
  // The canvas paints before the chat, with its cards and Markdown, is read.
  const chat = useCode("chat", () => import("../chat/ChatPanel"));
  const isPhone = useIsPhone();
  const [pane, setPane] = useState<Pane>("chat");
  return (
    <div className="grid h-dvh grid-cols-[minmax(0,1fr)_auto] grid-rows-[auto_minmax(0,1fr)] overflow-clip">
      <header>
        <Header />
        <Trashed />
        {isPhone && <PaneTabs pane={pane} onChange={setPane} />}
      </header>
      <main inert={isPhone && pane === "chat"} className="col-1 row-2 flex flex-col">
        <Canvas />
      </main>
      <div
        role={isPhone && pane === "chat" ? "main" : undefined}
        inert={isPhone && pane === "canvas"}
        className="relative col-1 row-2 flex bg-surface max-md:inert:invisible md:col-2 md:row-span-full"
      >
        {chat ? <chat.ChatPanel conversationId={conversationId} /> : <div className="chat-column" />}
      </div>
    </div>
  );
}
