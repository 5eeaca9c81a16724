"""The back ends where Python is WebAssembly.

A WebAssembly worker is one Pyodide interpreter, in a Web Worker of its own.

- `worker` is such a worker, seen from outside.
- `deno` provides them under Deno, and `page` in a browser.
- `child` serves requests inside one, and `clock` stops what takes too long there.
- `notebook` needs none: it runs code in the user's own interpreter, which `borrowing` restores.

The JavaScript side is `typescript/wasm/`.
"""
