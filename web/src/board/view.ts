import { createStore } from "zustand";
import type { Frame } from "../api/schema";

export type Point = { x: number; y: number };
/** A point of the board is on the screen at `point * zoom + (x, y)`. */
export type Viewport = Point & { zoom: number };

/** What a gesture shows before it is let go. Only then does anything reach the board, as one batch. */
export type Draft = {
  moving?: { ids: ReadonlySet<string>; by: Point };
  resizing?: { id: string; frame: Frame };
  box?: Frame;
  wire?: [Point, Point];
  /** Lines, as frames without width or without height. */
  guides?: Frame[];
  /** The node or group that letting go would connect to, or drop into. */
  over?: string;
};

export type View = Viewport & {
  width: number;
  height: number;
  draft: Draft | null;
  hovered: string | null;
  lit: ReadonlySet<string>;
  renaming: string | null;
  /** Where the pointer is on the screen, while it is over the canvas. */
  pointer: Point | null;
  panel: "search" | "shortcuts" | null;
  /** The group whose shots are open as a table. */
  table: string | null;
  menuAt: Point | null;
};

/** All that may change on every frame. It is kept apart, so that nothing which watches the board hears of it. */
export const createView = () =>
  createStore<View>(() => ({
    x: 0,
    y: 0,
    zoom: 1,
    width: 0,
    height: 0,
    draft: null,
    hovered: null,
    lit: new Set(),
    renaming: null,
    pointer: null,
    panel: null,
    table: null,
    menuAt: null,
  }));
