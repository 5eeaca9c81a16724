"""A compiled pack, as grading reads it.

`compiled.Pack` is what a kit has too: banks, stored as `banks` says. `full.FullPack` adds what
only the teacher's folder can supply, laid out as `layout` says. `naming` reads file names.
"""
