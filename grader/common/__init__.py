"""What every package may use.

- `errors` has the error that users read, and reports our own crashes.
- `files` reads and writes whole files, and `text` decodes and words text.
- `installation` says where the grader is installed.
- `record` and `bytecode` shorten the start of a run.
"""
