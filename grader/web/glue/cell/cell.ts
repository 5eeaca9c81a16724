/** Start cells, and bound each from outside, where pupils' code cannot reach. */

import { type Bytes, joined, type Parts, scriptUrl } from "../parts.ts";
import type { Entry, Order } from "./messages.ts";

/** In seconds: without a reply, and for the whole request. */
export interface Bounds {
  silence: number;
  duration: number;
  megabytes: number;
}

export interface Replies {
  lines: Bytes;
  /** A `Stop` of `model/outcome.py`, if the cell was ended from here. */
  stop: string;
  hasEnded: boolean;
}

/** What differs between a frame and Deno. */
export interface Home {
  workerType: WorkerType;
  /** What the cell's process takes, where that can be known. */
  megabytesUsed(): number;
}

type Listener = (chunk: Bytes) => void;

const TICK = 100; // milliseconds, but a hidden page's timers fire once a second
const LONGEST_GAP = 1; // seconds: beyond that, the machine was asleep
const MAX_REPLIES = 9 * 2 ** 20; // just above what the grader reads
const CHUNK_OVERHEAD = 16;
const OUR_OWN_MEGABYTES = 600;
const TO_START: Bounds = { silence: 300, duration: 300, megabytes: Infinity };
const LIBRARY = "library:";

class Thread {
  #worker: Worker;
  #finish: ((stop: string) => void) | undefined;
  hasEnded = false;

  constructor(url: string, private home: Home) {
    this.#worker = new Worker(url, { type: home.workerType });
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.end("");
    };
  }

  /** Gives why it was stopped, if it was. */
  send(order: Order, bounds: Bounds, listen: Listener): Promise<string> {
    if (this.hasEnded) return Promise.resolve("");
    let silence = 0;
    let duration = 0;
    let then = Date.now();
    const watch = setInterval(() => {
      const elapsed = Math.min((Date.now() - then) / 1000, LONGEST_GAP);
      then = Date.now();
      silence += elapsed;
      duration += elapsed;
      if (silence > bounds.silence) this.end("temps");
      if (duration > bounds.duration) this.end("lenteur");
      if (this.home.megabytesUsed() > bounds.megabytes + OUR_OWN_MEGABYTES) this.end("memoire");
    }, TICK);
    return new Promise((resolve) => {
      this.#finish = (stop) => {
        clearInterval(watch);
        this.#finish = undefined;
        resolve(stop);
      };
      this.#worker.onmessage = ({ data }) => {
        silence = 0;
        if (!this.#finish) this.end("");
        else if (data instanceof Uint8Array) listen(data as Bytes);
        else if (data === "done") this.#finish("");
        else this.end("");
      };
      this.#worker.postMessage(order);
    });
  }

  end(stop: string): void {
    this.hasEnded = true;
    this.#worker.terminate();
    this.#finish?.(stop);
  }
}

export class Cell {
  #libraries: [string, Bytes][];

  constructor(private thread: Thread, readonly started: Promise<unknown>, parts: Parts) {
    this.#libraries = Object.entries(parts).filter(([name]) => name.startsWith(LIBRARY));
  }

  /** `listen` gets the replies as they come. */
  async ask(entry: Entry, request: Bytes, bounds: Bounds, listen?: Listener): Promise<Replies> {
    await this.started;
    const libraries = this.#librariesNamedIn(request);
    const order: Order = { order: "ask", entry, request, libraries, megabytes: bounds.megabytes };
    const chunks: Bytes[] = [];
    let size = 0;
    const stop = await this.thread.send(order, bounds, (chunk) => {
      size += chunk.length + CHUNK_OVERHEAD;
      if (size > MAX_REPLIES) return this.thread.end("taille");
      chunks.push(chunk);
      listen?.(chunk);
    });
    return { lines: joined(chunks), stop, hasEnded: this.thread.hasEnded };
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

/** Every cell starts from one snapshot, taken before any pupil's code has run. */
export class Cells {
  #spare: Cell | undefined;

  private constructor(
    private parts: Parts,
    private wasm: WebAssembly.Module,
    private url: string,
    private home: Home,
  ) {}

  static async from(parts: Parts, home: Home): Promise<Cells> {
    const wasm = await WebAssembly.compile(parts.wasm);
    const cells = new Cells(parts, wasm, scriptUrl(parts["cell.js"]), home);
    parts.snapshot ??= await cells.#takeSnapshot();
    return cells;
  }

  async #takeSnapshot(): Promise<Bytes> {
    const thread = new Thread(this.url, this.home);
    const start = { wasm: this.wasm, stdlib: this.parts.stdlib };
    const order: Order = { order: "snapshot", start, modules: this.parts["cell.zip"] };
    const chunks: Bytes[] = [];
    await thread.send(order, TO_START, (chunk) => chunks.push(chunk));
    thread.end("");
    if (chunks.length !== 1) throw new Error("Python did not start");
    return chunks[0];
  }

  /** Have a cell start now, for the next `take`. */
  prepare(): Cell {
    if (!this.#spare) {
      const thread = new Thread(this.url, this.home);
      const start = { wasm: this.wasm, stdlib: this.parts.stdlib, snapshot: this.parts.snapshot };
      const started = thread.send({ order: "start", start }, TO_START, () => {});
      this.#spare = new Cell(thread, started, this.parts);
    }
    return this.#spare;
  }

  take(): Cell {
    const cell = this.prepare();
    this.#spare = undefined;
    return cell;
  }
}
