/**
 * Run `FOLDER/script.py` on `FOLDER/sources.zip`, under Pyodide.
 *
 * `toolchain/bundling.py` starts this as `compile.ts FOLDER`. Python's sources take seconds to
 * compile in a page, and only the page's own version of Python can compile them ahead.
 */

import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";

const [folder] = Deno.args;
const python = await loadPyodide({
  // Pyodide would read its folder from a stack trace, and as a URL: `(`, `#` and `%` would be lost.
  indexURL: "node_modules/pyodide/",
  createPyodideModule,
  env: { PYTHONNODEBUGRANGES: "1" }, // bytecode without columns is a tenth smaller
});
python.FS.writeFile("/tmp/sources.zip", Deno.readFileSync(`${folder}/sources.zip`));
python.runPython(Deno.readTextFileSync(`${folder}/script.py`));
Deno.writeFileSync(`${folder}/compiled.zip`, python.FS.readFile("/tmp/compiled.zip"));
