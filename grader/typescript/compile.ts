/**
 * Run by `web/toolchain.py`, as `compile.ts FOLDER`. Python's sources take seconds to compile in a
 * page, and only its own version can do it ahead: this runs `FOLDER/script.py` on `sources.zip`.
 */

import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";

const [folder] = Deno.args;
const python = await loadPyodide({
  // Pyodide would read its folder from a stack trace, and as a URL: `(`, `#` and `%` would be lost.
  indexURL: "node_modules/pyodide/",
  createPyodideModule,
  env: { PYTHONNODEBUGRANGES: "1" }, // no columns: a tenth less
});
python.FS.writeFile("/tmp/sources.zip", Deno.readFileSync(`${folder}/sources.zip`));
python.runPython(Deno.readTextFileSync(`${folder}/script.py`));
Deno.writeFileSync(`${folder}/compiled.zip`, python.FS.readFile("/tmp/compiled.zip"));
