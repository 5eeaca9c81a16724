"""Fetch and prepare Python in WebAssembly (Pyodide), for Deno and for the pages.

- `parts` makes the files that an interpreter starts from.
- `bundling` downloads the pinned packages, and bundles `grader/typescript/`.
- `precompile` is the script that turns Python sources into bytecode, under Pyodide.
- `machine` finds Deno and the system's proxy.
- `cache` keeps all that is built, in the user's cache folder.
"""
