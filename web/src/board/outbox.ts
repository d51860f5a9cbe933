import { api, at, newId, ok, Problem } from "../api/client";
import { undoBatch } from "../api/queries";
import { getT } from "../i18n";
import { forget, recallAll, remember } from "../ui/storage";
import { toast, toastError } from "../ui/Toasts";
import { type Batch, contested, hasWords, type Operation, operationsOf, rebase, squash } from "./batches";
import { withShapes } from "./shapes";
import type { BoardStore } from "./store";

const DISK_FULL = 507;
const TYPING_PAUSE_MS = 600;
const RETRY_MS = 2000;
const REFUSALS = [404, 409, 413, 422];

/** Sends one canvas's batches in order, and keeps each across reloads until the server has it. */
export class Outbox {
  /** The last batch while it still grows. It has never been sent, so its content may change. */
  #burst?: { key: string; batchId: string };
  #pause?: number;
  #work = Promise.resolve();
  #undoable: string[] = [];
  #redoable: string[] = [];
  #steps = new Map<string, string>();
  // Each batch has its own key, so tabs never overwrite each other. Two tabs sending the same batch is harmless.
  readonly #prefix: string;

  constructor(
    private readonly store: BoardStore,
    private readonly canvasId: string,
  ) {
    this.#prefix = `outbox:${canvasId}:`;
    store.set({ batches: recallAll<Batch>(this.#prefix).sort((a, b) => a.madeAt - b.madeAt) });
  }

  /** Returns the function that stops it. */
  start() {
    this.flush();
    const retrying = setInterval(() => this.store.getState().sendingFails && this.#send(), RETRY_MS);
    return () => {
      clearInterval(retrying);
      this.flush();
    };
  }

  /** Batches that follow one another with the same `step` are undone as one. */
  commit(operations: Operation[], step?: string) {
    if (operations.length) this.extend(newId(), operations);
    if (step && this.#burst) this.#steps.set(this.#burst.batchId, step);
    this.flush();
  }

  /** Operations with the same key make one batch, and so one undo step, until `flush`. */
  extend(key: string, edits: Operation[]) {
    clearTimeout(this.#pause);
    const operations = withShapes(edits, this.store.getState().nodes);
    const last = this.#batches.at(-1);
    if (last && this.#burst?.key === key) {
      this.#put({ ...last, operations: squash([...last.operations, ...operations]) });
      return;
    }
    const batch = { id: newId(), madeAt: Math.max(Date.now(), (last?.madeAt ?? 0) + 1), operations };
    this.#burst = { key, batchId: batch.id };
    this.#list(batch.id);
    this.#put(batch);
    this.#send();
  }

  type(operation: Operation) {
    this.repeat(`${operation.node_id}:${Object.keys(operation.fields ?? {})}`, [operation]);
  }

  /** For keystrokes: one batch until they pause. */
  repeat(key: string, operations: Operation[]) {
    this.extend(key, operations);
    this.#pause = window.setTimeout(() => this.flush(), TYPING_PAUSE_MS);
  }

  flush() {
    clearTimeout(this.#pause);
    this.#burst = undefined;
    return this.#send();
  }

  undo() {
    this.#onceSaved(async () => {
      for (const id of this.#lastStep(this.#undoable)) {
        await undoBatch(id);
        this.#unlist(id);
        this.#redoable.push(id);
      }
    });
  }

  redo() {
    this.#onceSaved(async () => {
      for (const batch_id of this.#lastStep(this.#redoable)) {
        await ok(api.POST("/api/batches/{batch_id}/redo", at({ batch_id })));
        this.#redoable.pop();
        this.#undoable.push(batch_id);
      }
    });
  }

  /** Has the server write a batch, which is then undone like any other. */
  ask(request: (batchId: string) => Promise<unknown>, step?: string) {
    return this.#onceSaved(async () => {
      const id = newId();
      await request(id);
      if (step) this.#steps.set(id, step);
      this.#list(id);
    });
  }

  /** With no ids, it arranges everything. */
  tidy(node_ids: string[]) {
    const canvas = at({ canvas_id: this.canvasId });
    this.ask((id) => ok(api.POST("/api/canvases/{canvas_id}/tidy", { ...canvas, body: { id, node_ids } })));
  }

  keepMine() {
    const mine = operationsOf(contested(this.#batches));
    this.takeTheirs();
    this.commit(rebase(mine, this.store.getState().savedNodes, newId));
  }

  takeTheirs() {
    const given = contested(this.#batches);
    for (const { id } of given) {
      forget(this.#prefix + id);
      this.#unlist(id);
    }
    this.store.set({ batches: this.#batches.filter((batch) => !given.includes(batch)) });
    this.flush();
  }

  get #batches() {
    return this.store.getState().batches;
  }

  get #unsaved() {
    return this.#batches.find((batch) => batch.savedAs === undefined);
  }

  /** For steps that the server works out from what it has. */
  #onceSaved(step: () => Promise<void>) {
    this.flush();
    this.#work = this.#work.then(() => (this.#unsaved ? toast(getT().saving.cannotUndo) : step().catch(toastError)));
    return this.#work;
  }

  /** Its batches, the latest first. */
  #lastStep(ids: string[]) {
    const steps = ids.map((id) => this.#steps.get(id) ?? id);
    return ids.slice(steps.findLastIndex((step) => step !== steps.at(-1)) + 1).reverse();
  }

  #list(id: string) {
    this.#undoable.push(id);
    this.#redoable = [];
  }

  #unlist(id: string) {
    this.#undoable = this.#undoable.filter((each) => each !== id);
  }

  #put(batch: Batch) {
    if (batch.savedAs === undefined) remember(this.#prefix + batch.id, batch);
    else forget(this.#prefix + batch.id);
    const index = this.#batches.findIndex(({ id }) => id === batch.id);
    this.store.set({ batches: index < 0 ? [...this.#batches, batch] : this.#batches.with(index, batch) });
  }

  #send() {
    this.#work = this.#work.then(async () => {
      let batch = this.#unsaved;
      while (batch && !batch.refusal && batch.id !== this.#burst?.batchId) {
        const answered = await this.#post(batch);
        this.store.set({ sendingFails: !answered });
        batch = answered ? this.#unsaved : undefined;
      }
    });
    return this.#work;
  }

  async #post(batch: Batch) {
    const { id, operations } = batch;
    const request = { ...at({ canvas_id: this.canvasId }), body: { id, operations } };
    try {
      const saved = await ok(api.POST("/api/canvases/{canvas_id}/batches", request));
      this.#put({ ...batch, savedAs: saved.event_number });
    } catch (error) {
      if (error instanceof Problem && error.status === DISK_FULL) toastError(error);
      if (!(error instanceof Problem && REFUSALS.includes(error.status))) return false;
      this.#put({ ...batch, refusal: error.words });
      // An impossible gesture, such as a loop of edges, leaves nothing to choose between and no words to lose.
      if (error.status !== 409 && !operationsOf(contested(this.#batches)).some(hasWords)) {
        toastError(error);
        this.takeTheirs();
      }
    }
    return true;
  }
}
