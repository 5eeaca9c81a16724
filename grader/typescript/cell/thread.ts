/** A cell's worker, bounded from outside, where pupils' code cannot reach. */

import type { Bytes } from "../parts.ts";
import type { Answer, Order } from "./messages.ts";

/** In seconds: without a reply, and for the whole request. */
export interface Bounds {
  silence: number;
  duration: number;
  megabytes: number;
}

/** What differs between a frame and Deno. */
export interface Home {
  workerType: WorkerType;
  /** What the cells' process takes, where that can be known. */
  megabytesUsed(): number;
}

export const TO_START: Bounds = { silence: 300, duration: 300, megabytes: Infinity };

const TICK = 100; // milliseconds, but a hidden page's timers fire once a second
const LONGEST_GAP = 1; // seconds: beyond that, the machine was asleep
const OUR_OWN_MEGABYTES = 1000;

type Listener = (chunk: string | Bytes) => void;

export class Thread {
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

  /** Gives why it was stopped, if it was. `given` are moved there, and not copied. */
  send(order: Order, bounds: Bounds, listen: Listener, given: Bytes[] = []): Promise<string> {
    if (this.hasEnded) return Promise.resolve("");
    let silence = 0;
    let duration = 0;
    let then = Date.now();
    const watch = setInterval(() => {
      const elapsed = Math.min((Date.now() - then) / 1000, LONGEST_GAP);
      then = Date.now();
      silence += elapsed;
      duration += elapsed;
      if (silence > bounds.silence || duration > bounds.duration) this.end("temps");
      if (this.home.megabytesUsed() > bounds.megabytes + OUR_OWN_MEGABYTES) this.end("memoire");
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
