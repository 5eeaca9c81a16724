/** Turn Pyodide's polling into the signal that `runner/wasm/clock.py` listens for. */

const TICK = 12;
const PERIOD = 100; // milliseconds

export function pulse(): Int32Array {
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
