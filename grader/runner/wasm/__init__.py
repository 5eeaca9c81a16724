"""The back ends where Python is WebAssembly. A cell is one interpreter, in a Web Worker.

- `worker` makes a `Worker` of a cell, seen from outside.
- `deno` provides cells under Deno, and `page` in a browser.
- `child` serves requests inside a cell, and `clock` stops what takes too long there.
- `notebook` has no cell: it runs code in the user's own interpreter, which `borrowing` restores.

The JavaScript side is `typescript/cell/`.
"""
