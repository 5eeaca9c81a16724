"""Run a function on inputs, somewhere that sees no answer, and bring plain data back.

- `workers` is the way in: it runs one copy's programs.
- `protocol` has the requests and the replies.
- `interface` says what a back end provides. Its workers all run the package `grader.worker`.
- `process` is the back end of contained processes, and `wasm` has those of WebAssembly.
- `scratch` handles a worker's own folder.
"""
