import createClient from "openapi-fetch";
import { create } from "zustand";
import { en, zh } from "../i18n/common";
import type { ProblemView, paths, Words } from "./schema";

export const api = createClient<paths>();

export const useAccess = create(() => ({ refused: false }));

const UNREACHABLE: Words = { en: en.unreachable, zh: zh.unreachable };

/** An answer in which the server says no, and why. Any other error means that it was not reached. */
export class Problem extends Error {
  constructor(
    readonly status: number,
    readonly words: Words,
  ) {
    super(words.en);
  }
}

export function failure(status: number, body: Partial<ProblemView> | null | undefined): Error {
  if (status === 401) useAccess.setState({ refused: true });
  return body?.message ? new Problem(status, body.message) : new Error(`HTTP ${status}`);
}

export const reasonOf = (error: unknown): Words => (error instanceof Problem ? error.words : UNREACHABLE);

export async function ok<T>(call: Promise<{ data?: T; error?: ProblemView; response: Response }>): Promise<T> {
  const { data, error, response } = await call;
  if (!response.ok) throw failure(response.status, error);
  return data as T;
}

export const at = <T>(path: T) => ({ params: { path } });

/** `crypto.randomUUID` is missing over plain HTTP on a LAN. */
export const newId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
