"""Run a function on inputs, somewhere that sees no answer, and bring plain data back.

`session.Runner` is the way in. It speaks `protocol` to the workers of a back end (`interface`):
`process`, which contains them, or `inline`, which does not. Every worker runs `executor`.
"""
