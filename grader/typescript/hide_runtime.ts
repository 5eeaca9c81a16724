/**
 * Make Pyodide take every worker for a browser's module worker. Import this before Pyodide.
 *
 * Under Deno, Pyodide would use Node's files. It also refuses classic workers, which are the only
 * kind that a sandboxed frame starts.
 */

for (const name of ["Deno", "process", "importScripts"]) {
  Object.defineProperty(globalThis, name, { value: undefined, configurable: true });
}
