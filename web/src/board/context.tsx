import { createContext, type ReactNode, use, useEffect, useState } from "react";
import { useStore } from "zustand";
import { useShallow } from "zustand/react/shallow";
import type { BoardView } from "../api/schema";
import { Outbox } from "./outbox";
import { type BoardState, createBoardStore } from "./store";
import { continueWhenWatched, follow } from "./stream";
import { createView, type View } from "./view";

function openBoard(view: BoardView) {
  const store = createBoardStore(view);
  const canvasId = view.canvas.id;
  return { canvasId, store, view: createView(), outbox: new Outbox(store, canvasId), approvedHere: new Set<string>() };
}

/** One open canvas, shared by the canvas itself and the chat. */
export type Board = ReturnType<typeof openBoard>;

const BoardContext = createContext<Board | null>(null);

export function BoardProvider({ view, children }: { view: BoardView; children: ReactNode }) {
  const [board] = useState(() => openBoard(view));
  useEffect(() => board.outbox.start(), [board]);
  useEffect(() => follow(board.store), [board]);
  useEffect(() => continueWhenWatched(board.store, board.approvedHere), [board]);
  return <BoardContext value={board}>{children}</BoardContext>;
}

export function useBoard() {
  const board = use(BoardContext);
  if (!board) throw new Error("No canvas is open.");
  return board;
}

export const useBoardState = <T,>(select: (state: BoardState) => T) => useStore(useBoard().store, useShallow(select));

export const useView = <T,>(select: (view: View) => T) => useStore(useBoard().view, useShallow(select));
