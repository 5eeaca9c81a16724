"""Run a function on inputs, somewhere that sees no answer, and bring plain data back.

- `workers` is the way in: it runs one copy's programs.
- `channel` talks to one worker, in the requests and replies of `protocol`.
- `interface` says what a back end provides. Its workers all run the package `grader.worker`.
- `process` is the back end of contained processes, and `wasm` has those of WebAssembly.
- `scratch` handles a worker's own folder.
"""
