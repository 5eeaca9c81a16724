"""The back ends where Python is WebAssembly. A cell is one interpreter, in a worker of its own.

Outside the cell, `worker` makes a `Worker` of one, whether `deno` or a `page` provides it. Inside,
`child` serves requests, with a `clock` as the last resort.
`notebook` has no cell: it runs in the user's own interpreter. The JavaScript side is `typescript/`.
"""
