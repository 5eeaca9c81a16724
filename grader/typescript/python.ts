/** Start Pyodide from bytes, in a worker that may have no network at all. */

import "./hide_runtime.ts";
import { unzipSync } from "fflate";
import { loadPyodide, type PyodideAPI } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import type { Bytes } from "./parts.ts";
import { compacted, headerOf, type Memory, restore } from "./snapshots.ts";

export type Python = PyodideAPI;

/** What an interpreter starts from. */
export interface Start {
  wasm: WebAssembly.Module;
  stdlib: Bytes;
  snapshot?: Bytes;
  makesSnapshot?: boolean;
}

const STANDARD_LIBRARY = "/lib/python314.zip";
const SITE_PACKAGES = "/lib/python3.14/site-packages";

export async function startPython(start: Start): Promise<Python> {
  const { snapshot, stdlib } = start;
  // Pyodide asks for two files, and has no option that takes their bytes. It would copy the library,
  // which it does not need in order to start from a snapshot.
  globalThis.fetch = () => {
    const bytes = snapshot ? new ArrayBuffer(0) : stdlib.buffer;
    const file = { ok: true, arrayBuffer: () => Promise.resolve(bytes) };
    return Promise.resolve(file as Response);
  };
  WebAssembly.instantiateStreaming = async (_, imports) => {
    return { module: start.wasm, instance: await WebAssembly.instantiate(start.wasm, imports) };
  };
  const withItsMemory: typeof createPyodideModule = async (settings: object) => {
    const module = await createPyodideModule(settings);
    if (snapshot) restore(snapshot, module as unknown as Memory);
    return module;
  };
  const python = await loadPyodide(
    {
      indexURL: "file:///",
      lockFileContents: '{"info": {"abi_version": "2026_0"}, "packages": {}}',
      createPyodideModule: withItsMemory,
      env: { PYTHONHASHSEED: "0", HOME: "/tmp" },
      jsglobals: Object.create(null),
      stdin: () => null,
      stdout: () => {},
      stderr: () => {},
      _loadSnapshot: snapshot && headerOf(snapshot),
      _makeSnapshot: start.makesSnapshot,
    } as Parameters<typeof loadPyodide>[0],
  );
  if (snapshot) writeFile(python, STANDARD_LIBRARY, stdlib);
  return python;
}

/** Return a snapshot of an interpreter that `makesSnapshot`. Its files are not in it. */
export const snapshotOf = (python: Python) => compacted(python.makeMemorySnapshot());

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
