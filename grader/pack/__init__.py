"""A compiled pack, as grading reads it.

- `compiled` has `Pack`, which is all that a kit has.
- `full` has `FullPack`, which has its sources and its solutions too.
- `banks` is the stored form of its exercises.
- `subjects` has the folder of a subject, and pairs a copy's files with its modules.
- `layout` says where things are in the teacher's folder.
- `naming` finds the assignment that a file's name mentions.
"""
