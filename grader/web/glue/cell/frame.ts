/** The script of the sandboxed frame, whose workers inherit its policy and its lack of an origin. */

import { expose } from "comlink";
import { type Bytes, joined, type Parts } from "../parts.ts";
import { type Bounds, type Cell, Cells, type Replies } from "./cell.ts";
import type { Entry } from "./messages.ts";

class Frame {
  #cells!: Promise<Cells>;
  #open = new Map<string, Promise<Cell>>();
  #unread = new Map<string, Bytes[]>();

  async start(parts: Parts): Promise<void> {
    // Chromium starts no module worker in such a frame.
    this.#cells = Cells.from(parts, { workerType: "classic", megabytesUsed: () => 0 });
    await (await this.#cells).prepare().started;
  }

  /** A cell starts when its name is first used. */
  async ask(name: string, entry: Entry, request: Bytes, bounds: Bounds): Promise<Replies> {
    if (!this.#open.has(name)) this.#open.set(name, this.#take());
    const unread: Bytes[] = [];
    this.#unread.set(name, unread);
    const cell = await this.#open.get(name)!;
    return await cell.ask(entry, request, bounds, (chunk) => unread.push(chunk));
  }

  async #take(): Promise<Cell> {
    const cells = await this.#cells;
    const cell = cells.take();
    cell.started.then(() => cells.prepare());
    return cell;
  }

  /** The replies that have come since this was last asked. */
  news(name: string): Bytes {
    return joined(this.#unread.get(name)?.splice(0) ?? []);
  }

  close(name: string): void {
    this.#open.get(name)?.then((cell) => cell.close());
    this.#open.delete(name);
    this.#unread.delete(name);
  }
}

export type { Frame };

const frame = new Frame();
globalThis.addEventListener("message", ({ source, ports }) => {
  if (source === globalThis.parent) ports.forEach((port) => expose(frame, port));
});
