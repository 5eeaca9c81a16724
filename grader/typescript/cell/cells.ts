/** Cells by name. Each starts from one snapshot, taken before any pupil's code has run. */

import { type Bytes, type Parts, scriptUrl } from "../parts.ts";
import { Cell, type Replies } from "./cell.ts";
import type { Entry, Order } from "./messages.ts";
import { type Bounds, type Home, Thread, TO_START } from "./thread.ts";

export class Cells {
  #parts!: Parts;
  #wasm!: WebAssembly.Module;
  #url = "";
  #open = new Map<string, Cell>();
  #spare: Cell | undefined;

  constructor(private home: Home) {}

  async start(parts: Parts): Promise<void> {
    this.#parts = parts;
    this.#url = scriptUrl(parts["cell.js"]);
    this.#wasm = await WebAssembly.compile(parts.wasm);
    parts.snapshot ??= await this.#takeSnapshot();
  }

  async #takeSnapshot(): Promise<Bytes> {
    const thread = new Thread(this.#url, this.home);
    const start = { wasm: this.#wasm, stdlib: this.#parts.stdlib };
    const order: Order = { order: "snapshot", start, modules: this.#parts["cell.zip"] };
    let snapshot: Bytes | string = "";
    await thread.send(order, TO_START, (chunk) => snapshot = chunk);
    thread.end("");
    if (typeof snapshot === "string") throw new Error("Python did not start");
    return snapshot;
  }

  /** Have a cell start now, for the next name. */
  async prepare(): Promise<void> {
    await (this.#spare ??= this.#newCell()).started;
  }

  #newCell(): Cell {
    const thread = new Thread(this.#url, this.home);
    const [stdlib, snapshot] = [this.#parts.stdlib.slice(), this.#parts.snapshot.slice()];
    const order: Order = { order: "start", start: { wasm: this.#wasm, stdlib, snapshot } };
    const started = thread.send(order, TO_START, () => {}, [stdlib, snapshot]);
    return new Cell(thread, started, this.#parts);
  }

  /** A name gets its cell when it is first used. */
  ask(name: string, entry: Entry, request: Bytes, bounds: Bounds): Promise<Replies> {
    if (!this.#open.has(name)) {
      this.#open.set(name, this.#spare ?? this.#newCell());
      this.#spare = undefined;
    }
    return this.#open.get(name)!.ask(entry, request, bounds);
  }

  news(name: string): string {
    return this.#open.get(name)?.news() ?? "";
  }

  close(name: string): void {
    this.#open.get(name)?.close();
    this.#open.delete(name);
  }
}
