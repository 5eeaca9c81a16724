/** Turn Pyodide's polling into the signals that `runner/wasm/fuel.py` counts. */

const WORK = 10;
const CLOCK = 12;
const POLLS = 2000;
const TICK = 100; // milliseconds

export function pulse(): Int32Array {
  const now = Date.now;
  let polls = 0;
  let then = now();
  const buffer = {
    get 0() {
      if (++polls % POLLS === 0) return WORK;
      if (now() - then < TICK) return 0;
      then = now();
      return CLOCK;
    },
    set 0(_) {
      // Pyodide clears the signal that it has read.
    },
  };
  return buffer as unknown as Int32Array;
}
