/**
 * Import before Pyodide, which must take every worker for a browser's module worker.
 * Under Deno it would use Node's files, and it refuses the only kind that a sandboxed frame starts.
 */

for (const name of ["Deno", "process", "importScripts"]) {
  Object.defineProperty(globalThis, name, { value: undefined, configurable: true });
}
