/**
 * Start WebAssembly workers, ask them and bound them, from where pupils' code cannot reach.
 * Each starts from one snapshot, which is taken before any pupil's code has run.
 */

import { type Bytes, isOfTheEngine, type Parts, scriptUrl } from "../parts.ts";
import type { Answer, Entry, Order } from "./messages.ts";

/** What one request may take. */
interface Bounds {
  /** The seconds that may pass without a reply. */
  silence: number;
  /** The seconds that the whole request may last. */
  duration: number;
  megabytes: number;
}

interface Replies {
  lines: string;
  /** A `Stop` of `model/outcome.py`, if the worker was ended from here. */
  stop: string;
  hasEnded: boolean;
}

/** What differs between a frame and Deno. */
interface Host {
  workerType: WorkerType;
  /** Return the memory that the workers' process takes, where that can be known. */
  megabytesUsed(): number;
}

type Listener = (chunk: string | Bytes) => void;

const TO_START: Bounds = { silence: 300, duration: 300, megabytes: Infinity };
const MAX_REPLIES = 9 * 2 ** 20; // just above what the grader reads
const MAX_RESULT = 129 * 2 ** 20; // likewise, for a job of the teacher's
const CHUNK_OVERHEAD = 16;
const LIBRARY = "library:";
const TICK = 100; // milliseconds, but a hidden page's timers fire once a second
const LONGEST_PAUSE = 1; // seconds: beyond that, the machine was asleep
const OUR_OWN_MEGABYTES = 1000;

/** The open workers, by name. */
export class WasmWorkers {
  #parts!: Parts;
  #wasm!: WebAssembly.Module;
  #url = "";
  #open = new Map<string, WasmWorker>();
  #spare: WasmWorker | undefined;

  constructor(private host: Host) {}

  async start(parts: Parts): Promise<void> {
    this.#parts = parts;
    this.#url = scriptUrl(parts["worker.js"]);
    this.#wasm = await WebAssembly.compile(parts.wasm);
    parts.snapshot ??= await this.#takeSnapshot();
  }

  snapshot(): Bytes {
    return this.#parts.snapshot;
  }

  async #takeSnapshot(): Promise<Bytes> {
    const thread = new Thread(this.#url, this.host);
    const start = { wasm: this.#wasm, stdlib: this.#parts.stdlib };
    const order: Order = { order: "snapshot", start, modules: this.#parts["worker.zip"] };
    let snapshot: Bytes | string = "";
    await thread.send(order, TO_START, (chunk) => snapshot = chunk);
    thread.end("");
    if (typeof snapshot === "string") throw new Error("Python did not start");
    return snapshot;
  }

  /** Start a worker now, for the next name. */
  async prepare(): Promise<void> {
    await (this.#spare ??= this.#newWorker()).started;
  }

  #newWorker(): WasmWorker {
    const thread = new Thread(this.#url, this.host);
    const [stdlib, snapshot] = [this.#parts.stdlib.slice(), this.#parts.snapshot.slice()];
    const order: Order = { order: "start", start: { wasm: this.#wasm, stdlib, snapshot } };
    const started = thread.send(order, TO_START, () => {}, [stdlib, snapshot]);
    return new WasmWorker(thread, started, this.#parts);
  }

  /** Send a request to a worker. A name gets its worker when it is first used. */
  ask(name: string, entry: Entry, request: Bytes, bounds: Bounds): Promise<Replies> {
    if (entry === "work" && this.#open.get(name)?.hasEnded) this.close(name); // an earlier job ended it
    if (!this.#open.has(name)) {
      this.#open.set(name, this.#spare ?? this.#newWorker());
      this.#spare = undefined;
    }
    return this.#open.get(name)!.ask(entry, request, bounds);
  }

  takeReplies(name: string): string {
    return this.#open.get(name)?.takeReplies() ?? "";
  }

  close(name: string): void {
    this.#open.get(name)?.close();
    this.#open.delete(name);
  }
}

/** One worker. It answers requests, and the size of its replies is bounded. */
class WasmWorker {
  #libraries: [string, Bytes][];
  #teachersHalf: Bytes[];
  #chunks: string[] = [];

  constructor(private thread: Thread, readonly started: Promise<unknown>, parts: Parts) {
    this.#libraries = Object.entries(parts).filter(([name]) => name.startsWith(LIBRARY));
    const archives = Object.keys(parts).filter(isOfTheEngine);
    this.#teachersHalf = archives.map((name) => parts[name]);
  }

  async ask(entry: Entry, request: Bytes, bounds: Bounds): Promise<Replies> {
    await this.started;
    const libraries = this.#librariesNamedIn(request);
    if (entry === "work") libraries.push(...this.#teachersHalf.splice(0));
    const order: Order = { order: "ask", entry, request, libraries, megabytes: bounds.megabytes };
    let size = 0;
    const stop = await this.thread.send(order, bounds, (chunk) => {
      size += chunk.length + CHUNK_OVERHEAD;
      if (size > (entry === "work" ? MAX_RESULT : MAX_REPLIES)) this.thread.end("taille");
      else this.#chunks.push(`${chunk}`);
    });
    return { lines: this.takeReplies(), stop, hasEnded: this.thread.hasEnded };
  }

  get hasEnded(): boolean {
    return this.thread.hasEnded;
  }

  /** Return the replies that have come, and that nobody has had yet. */
  takeReplies(): string {
    return this.#chunks.splice(0).join("");
  }

  /** Return the libraries that a request names, each once: unpacking one is slow. */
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

/** The Web Worker that holds one interpreter. Its time and its memory are bounded. */
class Thread {
  #worker: Worker;
  #finish: ((stop: string) => void) | undefined;
  hasEnded = false;

  constructor(url: string, private host: Host) {
    this.#worker = new Worker(url, { type: host.workerType });
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.end("");
    };
  }

  /** Send an order, and return why it was stopped, if it was. `given` are moved, not copied. */
  send(order: Order, bounds: Bounds, listen: Listener, given: Bytes[] = []): Promise<string> {
    if (this.hasEnded) return Promise.resolve("");
    let silence = 0;
    let duration = 0;
    let then = Date.now();
    const watch = setInterval(() => {
      const elapsed = Math.min((Date.now() - then) / 1000, LONGEST_PAUSE);
      then = Date.now();
      silence += elapsed;
      duration += elapsed;
      if (silence > bounds.silence || duration > bounds.duration) this.end("temps");
      if (this.host.megabytesUsed() > bounds.megabytes + OUR_OWN_MEGABYTES) this.end("memoire");
    }, TICK);
    return new Promise((resolve) => {
      this.#finish = (stop) => {
        clearInterval(watch);
        this.#finish = undefined;
        resolve(stop);
      };
      this.#worker.onmessage = ({ data }: MessageEvent<Answer>) => {
        silence = 0;
        if (!this.#finish) this.end("");
        else if (typeof data === "string" || data instanceof Uint8Array) listen(data);
        else if (data === true) this.#finish("");
        else this.end("");
      };
      this.#worker.postMessage(order, given.map((bytes) => bytes.buffer));
    });
  }

  end(stop: string): void {
    this.hasEnded = true;
    this.#worker.terminate();
    this.#finish?.(stop);
  }
}
