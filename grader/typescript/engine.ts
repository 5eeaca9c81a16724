/** The engine: the web worker that holds the grader and the answers, and runs no pupil's code, nor the teacher's. */

import { install, type Python, snapshotOf, startPython, writeFile } from "./python.ts";
import { expose, type Remote, transfer, wrap } from "comlink";
import type { WasmWorkers } from "./wasm/workers.ts";
import type { Entry } from "./wasm/messages.ts";
import { type Bytes, isOfTheEngine, type Parts } from "./parts.ts";

/** A copy's name, and its mark before any adjustment. */
export type FirstMark = [string, string];
export type Progress = (done: number, total: number, mark?: FirstMark) => void;

/** The way from one order to the WebAssembly workers. `runner/wasm/page.py` is given it. */
class Link {
  #names = new Set<string>();
  #isCancelled = false;
  readonly cores = navigator.hardwareConcurrency || 1;

  constructor(private frame: Remote<WasmWorkers>, private report?: Progress) {}

  /** Return a worker's replies, or nothing once the order is cancelled. */
  async ask(name: string, entry: Entry, request: Bytes, bounds: string) {
    if (this.#isCancelled) return;
    this.#names.add(name);
    const replies = await this.frame.ask(name, entry, request, JSON.parse(bounds));
    return this.#isCancelled ? undefined : replies;
  }

  close(name: string): void {
    if (this.#names.delete(name)) this.frame.close(name);
  }

  progress(done: number, total: number, name?: string, mark = ""): void {
    this.report?.(done, total, name === undefined ? undefined : [name, mark]);
  }

  cancel(): void {
    this.#isCancelled = true;
    this.#names.forEach((name) => this.close(name));
  }
}

class Engine {
  #python!: Python;
  #snapshot!: Bytes;
  #frame!: Remote<WasmWorkers>;
  #serve!: (order: string, link: Link, fields: string) => Promise<string>;
  #links = new Set<Link>();
  #queue: Promise<unknown> = Promise.resolve();

  /** Start Python, to serve the orders of this module of `grader/site/engine/`. */
  async start(parts: Parts, port: MessagePort, module: string): Promise<void> {
    const wasm = await WebAssembly.compile(parts.wasm);
    const snapshot = parts["engine.snapshot"];
    const makesSnapshot = module === "pupil" && !snapshot;
    const python = await startPython({ wasm, stdlib: parts.stdlib, snapshot, makesSnapshot });
    this.#python = python;
    for (const name of Object.keys(parts).filter(isOfTheEngine)) install(python, parts[name]);
    python.runPython(`import grader.site.engine.serving, grader.site.engine.${module}`);
    if (makesSnapshot) this.#snapshot = snapshotOf(python);
    this.#frame = wrap(port);
    this.#serve = python.pyimport("grader.site.engine.serving").server_of(module);
  }

  /** Give away, once, the pupil's engine as it was before its first order. */
  takeSnapshot(): Bytes {
    return transfer(this.#snapshot, [this.#snapshot.buffer]);
  }

  /** Run an order once the earlier ones are done. Its fields and its answer are JSON. */
  order(name: string, fields: string, progress?: Progress): Promise<string> {
    const link = new Link(this.#frame, progress);
    this.#links.add(link);
    const answer = this.#queue.then(async () => await this.#serve(name, link, fields));
    this.#queue = answer.catch(() => {}).then(() => {
      link.cancel(); // which closes the workers that it has left open
      this.#links.delete(link);
    });
    return answer;
  }

  cancel(): void {
    this.#links.forEach((link) => link.cancel());
  }

  write(path: string, data: Bytes): void {
    writeFile(this.#python, path, data);
  }

  read(path: string): Bytes {
    return this.#python.FS.readFile(path) as Bytes;
  }
}

export type { Engine };

expose(new Engine());
