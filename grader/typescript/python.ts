/** Start Pyodide from bytes, in a worker that may have no network at all. */

import "./hide_runtime.ts";
import { unzipSync } from "fflate";
import { loadPyodide, type PyodideAPI } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import type { Bytes } from "./parts.ts";

export type Python = PyodideAPI;

/** What an interpreter starts from. */
export interface Start {
  wasm: WebAssembly.Module;
  stdlib: Bytes;
  snapshot?: Bytes;
  makesSnapshot?: boolean;
}

const SITE_PACKAGES = "/lib/python3.14/site-packages";

export async function startPython(start: Start): Promise<Python> {
  // Pyodide asks for two files, and has no option that takes their bytes.
  globalThis.fetch = () => {
    const file = { ok: true, arrayBuffer: () => Promise.resolve(start.stdlib.buffer) };
    return Promise.resolve(file as Response);
  };
  WebAssembly.instantiateStreaming = async (_, imports) => {
    return { module: start.wasm, instance: await WebAssembly.instantiate(start.wasm, imports) };
  };
  return await loadPyodide(
    {
      indexURL: "file:///",
      lockFileContents: '{"info": {"abi_version": "2026_0"}, "packages": {}}',
      createPyodideModule,
      env: { PYTHONHASHSEED: "0", HOME: "/tmp" },
      jsglobals: Object.create(null),
      stdin: () => null,
      stdout: () => {},
      stderr: () => {},
      _loadSnapshot: start.snapshot,
      _makeSnapshot: start.makesSnapshot,
    } as Parameters<typeof loadPyodide>[0],
  );
}

export function writeFile(python: Python, path: string, data: Uint8Array): void {
  python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  python.FS.writeFile(path, data, { canOwn: true });
}

/** Unpack a ZIP where Python imports from. */
export function install(python: Python, archive: Bytes): void {
  for (const [name, data] of Object.entries(unzipSync(archive))) {
    writeFile(python, `${SITE_PACKAGES}/${name}`, data);
  }
}
