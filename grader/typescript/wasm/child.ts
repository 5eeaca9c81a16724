/**
 * The inside of a WebAssembly worker: one interpreter for one copy, or for the teacher's own code.
 *
 * Python can reach JavaScript's objects, but neither a frame nor Deno lets it evaluate text. So
 * what is deleted here, before any pupil's code runs, stays out of reach.
 */

import { install, type Python, snapshotOf, startPython, writeFile } from "../python.ts";
import type { Answer, Order } from "./messages.ts";

const SET_UP = `
from grader.site.engine.console import Console
from grader.runner.wasm.child import RequestServer
server = RequestServer(Console)
del RequestServer, Console
`;

const KEPT_GLOBALS = `
  globalThis undefined NaN Infinity Object Function Array Number Boolean String Symbol BigInt Date
  RegExp JSON Math Map Set WeakMap WeakSet WeakRef FinalizationRegistry Promise Proxy Reflect
  Error RangeError ReferenceError SyntaxError TypeError isNaN isFinite parseInt parseFloat
  ArrayBuffer DataView Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array
  Uint32Array Float32Array Float64Array BigInt64Array BigUint64Array WebAssembly
  TextDecoder TextEncoder constructor dispatchEvent
`.trim().split(/\s+/);

const TICK = 12; // the number of the signal
const PERIOD = 100; // milliseconds

const post: (message: Answer) => void = globalThis.postMessage.bind(globalThis);
const decoder = new TextDecoder();
let python: Python;
let server: Record<string, () => void>;
let megabytes = Infinity;

async function obey(message: Order): Promise<void> {
  if (message.order === "snapshot") {
    python = await startPython({ ...message.start, makesSnapshot: true });
    install(python, message.modules);
    python.runPython(SET_UP);
    post(snapshotOf(python));
  } else if (message.order === "start") {
    python = await startPython(message.start);
    server = python.runPython("globals().pop('server')");
    python.setStdout({ write: (bytes) => (post(decoder.decode(bytes)), bytes.length) });
    python.setInterruptBuffer(interruptTicker());
    boundMemory(() => megabytes);
    deleteGlobals();
  } else {
    for (const library of message.libraries) install(python, library);
    writeFile(python, "/tmp/request", message.request);
    megabytes = message.megabytes;
    if (message.entry === "work") await untilPaused(work);
    else if (message.entry === "resume") await untilPaused(resume);
    else server[message.entry]();
  }
}

let paused: () => void;
let failed: (error: unknown) => void;
let resume: () => void;

/** Wait until a job is done, or has asked a question. */
function untilPaused(start: () => void): Promise<void> {
  return new Promise((resolve, reject) => {
    [paused, failed] = [resolve, reject];
    start();
  });
}

/** Start a job of `site/engine/workshop.py`. It asks questions only where it can be suspended. */
function work(): void {
  python.runPython("__import__('importlib').invalidate_caches()");
  const job = python.pyimport("grader.site.engine.workshop").work;
  const pause = () => new Promise<void>((resolve) => (resume = resolve, paused()));
  const done = "Suspending" in WebAssembly ? job.callPromising(pause) : job(pause);
  Promise.resolve(done).then(() => paused(), (error) => failed(error));
}

/** Keep the language, a clock and randomness: no network, storage, timer, channel or worker. */
function deleteGlobals(): void {
  const kept = {
    performance: { now: performance.now.bind(performance), timeOrigin: performance.timeOrigin },
    crypto: { getRandomValues: crypto.getRandomValues.bind(crypto) },
    console: new Proxy({}, { get: () => () => {} }),
  };
  let holder: object = globalThis;
  while (holder !== Object.prototype) {
    for (const name of Object.getOwnPropertyNames(holder)) {
      if (!KEPT_GLOBALS.includes(name)) Reflect.deleteProperty(holder, name);
    }
    holder = Object.getPrototypeOf(holder);
  }
  Object.assign(globalThis, kept);
}

/** Make Python get a `MemoryError` past the limit. */
function boundMemory(megabytes: () => number): void {
  const grow = WebAssembly.Memory.prototype.grow;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * 2 ** 16 > megabytes() * 2 ** 20) throw new RangeError();
    return grow.call(this, pages);
  };
}

/** Turn Pyodide's polling into the signal that `runner/wasm/clock.py` listens for. */
function interruptTicker(): Int32Array {
  const now = Date.now;
  let then = now();
  const buffer = {
    get 0() {
      if (now() - then < PERIOD) return 0;
      then = now();
      return TICK;
    },
    set 0(_) {
      // Pyodide clears the signal that it has read.
    },
  };
  return buffer as unknown as Int32Array;
}

addEventListener("message", ({ data }) => {
  obey(data).then(() => post(true), () => post(false));
});
