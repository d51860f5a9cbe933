const SIZES = [64, 256, 512] as const;
type Size = (typeof SIZES)[number];

// Each request is about the same work. Two at a time leave the browser connections to spare.
const AT_ONCE = { 64: 160, 256: 32, 512: 12 };
const REQUESTS = 2;
const RETRY_MS = 3000;
// About 250 MB once decoded.
const MOST_PIXELS = 64_000_000;

type Held = { bitmap?: ImageBitmap; usedAt: number };

/** The decoded previews that the 2D canvas draws. It loads only what the last frame asked for. */
export class Bitmaps {
  #held = { 64: new Map<string, Held>(), 256: new Map<string, Held>(), 512: new Map<string, Held>() };
  #wanted = new Map<string, Size>();
  #frame = 0;
  #requests = 0;
  #pixels = 0;

  constructor(
    private readonly onLoad: () => void,
    private readonly signal: AbortSignal,
  ) {
    signal.addEventListener("abort", () => this.#evict(Infinity));
  }

  /** The preview for a longest edge of so many pixels or, while that loads, any other. */
  get(id: string, pixels: number) {
    const size = pixels <= 80 ? 64 : pixels <= 300 ? 256 : 512;
    const held = this.#held[size].get(id);
    if (held) held.usedAt = this.#frame;
    else this.#wanted.set(id, size);
    return (
      held?.bitmap ??
      this.#held[256].get(id)?.bitmap ??
      this.#held[512].get(id)?.bitmap ??
      this.#held[64].get(id)?.bitmap
    );
  }

  /** Ends a frame. Returns whether pictures are still on their way. */
  load() {
    for (const size of SIZES) {
      const ids = [...this.#wanted].filter(([, wanted]) => wanted === size).map(([id]) => id);
      while (ids.length && this.#requests < REQUESTS) void this.#fetch(ids.splice(0, AT_ONCE[size]), size);
    }
    if (this.#pixels > MOST_PIXELS) this.#evict(this.#frame);
    this.#wanted.clear();
    this.#frame++;
    return this.#requests > 0;
  }

  async #fetch(ids: string[], size: Size) {
    const held = this.#held[size];
    for (const id of ids) held.set(id, { usedAt: this.#frame });
    this.#requests++;
    try {
      const query = new URLSearchParams([["size", `${size}`], ...ids.map((id) => ["ids", id])]);
      const form = await (await fetch(`/api/assets/previews?${query}`, { signal: this.signal })).formData();
      await Promise.allSettled(
        [...form].map(async ([id, file]) => {
          const bitmap = await createImageBitmap(file as File);
          this.#pixels += bitmap.width * bitmap.height;
          held.set(id, { bitmap, usedAt: this.#frame });
        }),
      );
    } catch {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      for (const id of ids) held.delete(id);
    }
    this.#requests--;
    this.onLoad();
  }

  #evict(usedBefore: number) {
    for (const held of Object.values(this.#held)) {
      for (const [id, { bitmap, usedAt }] of held) {
        if (!bitmap || usedAt >= usedBefore) continue;
        this.#pixels -= bitmap.width * bitmap.height;
        bitmap.close();
        held.delete(id);
      }
    }
  }
}
