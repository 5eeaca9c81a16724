"""A compiled pack, as grading reads it: `opening` finds it, `banks` is its stored form.

Compiling belongs to `grader.authoring`, which the command line hands in when a pack is stale.
"""
