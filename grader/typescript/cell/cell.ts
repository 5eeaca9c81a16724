/** One cell, seen from outside: it answers requests, and its replies are bounded. */

import type { Bytes, Parts } from "../parts.ts";
import type { Entry, Order } from "./messages.ts";
import type { Bounds, Thread } from "./thread.ts";

export interface Replies {
  lines: string;
  /** A `Stop` of `model/outcome.py`, if the cell was ended from here. */
  stop: string;
  hasEnded: boolean;
}

const MAX_REPLIES = 9 * 2 ** 20; // just above what the grader reads
const CHUNK_OVERHEAD = 16;
const LIBRARY = "library:";

export class Cell {
  #libraries: [string, Bytes][];
  #chunks: string[] = [];

  constructor(private thread: Thread, readonly started: Promise<unknown>, parts: Parts) {
    this.#libraries = Object.entries(parts).filter(([name]) => name.startsWith(LIBRARY));
  }

  async ask(entry: Entry, request: Bytes, bounds: Bounds): Promise<Replies> {
    await this.started;
    const libraries = this.#librariesNamedIn(request);
    const order: Order = { order: "ask", entry, request, libraries, megabytes: bounds.megabytes };
    let size = 0;
    const stop = await this.thread.send(order, bounds, (chunk) => {
      size += chunk.length + CHUNK_OVERHEAD;
      if (size > MAX_REPLIES) this.thread.end("taille");
      else this.#chunks.push(`${chunk}`);
    });
    return { lines: this.news(), stop, hasEnded: this.thread.hasEnded };
  }

  /** The replies that have come, and that nobody has had yet. */
  news(): string {
    return this.#chunks.splice(0).join("");
  }

  /** Unpacking one takes longer than most copies do. Each is given once. */
  #librariesNamedIn(request: Bytes): Bytes[] {
    if (this.#libraries.length === 0) return [];
    const text = new TextDecoder("latin1").decode(request);
    const named = this.#libraries.filter(([name]) => text.includes(name.slice(LIBRARY.length)));
    this.#libraries = this.#libraries.filter((library) => !named.includes(library));
    return named.map(([, archive]) => archive);
  }

  close(): void {
    this.thread.end("");
  }
}
