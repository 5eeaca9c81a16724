/**
 * What a cell does to itself before it runs a pupil's code. Python can reach JavaScript's objects,
 * but neither a frame nor Deno lets it evaluate text. So what is deleted here stays out of reach.
 */

const KEPT = `
  globalThis undefined NaN Infinity Object Function Array Number Boolean String Symbol BigInt Date
  RegExp JSON Math Map Set WeakMap WeakSet WeakRef FinalizationRegistry Promise Proxy Reflect
  Error RangeError ReferenceError SyntaxError TypeError isNaN isFinite parseInt parseFloat
  ArrayBuffer DataView Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array
  Uint32Array Float32Array Float64Array BigInt64Array BigUint64Array WebAssembly
  TextDecoder TextEncoder constructor dispatchEvent
`.trim().split(/\s+/);

/** Leave the language, a clock and chance: no network, storage, timer, channel or worker. */
export function disarm(): void {
  const kept = {
    performance: { now: performance.now.bind(performance), timeOrigin: performance.timeOrigin },
    crypto: { getRandomValues: crypto.getRandomValues.bind(crypto) },
    console: new Proxy({}, { get: () => () => {} }),
  };
  let holder: object = globalThis;
  while (holder !== Object.prototype) {
    for (const name of Object.getOwnPropertyNames(holder)) {
      if (!KEPT.includes(name)) Reflect.deleteProperty(holder, name);
    }
    holder = Object.getPrototypeOf(holder);
  }
  Object.assign(globalThis, kept);
}

/** Past the limit, Python gets a `MemoryError`. */
export function boundMemory(megabytes: () => number): void {
  const grow = WebAssembly.Memory.prototype.grow;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * 2 ** 16 > megabytes() * 2 ** 20) throw new RangeError();
    return grow.call(this, pages);
  };
}
