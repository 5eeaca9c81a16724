"""Turn a pupil's files into pieces that load one by one. Nothing here runs pupils' code.

`reading` gives a file's blocks of lines (with `formats`, `notebooks` and `webpages`). `splitting`
parses a block, mends its `pasting`, and cuts it around its syntax errors. `pieces` says what each
statement defines and needs, `module` indexes them, `functions` finds one, and `linking` picks
the pieces that it depends on. `folder` holds a whole copy. `programs` makes one function of a
whole file, and `supplied` reads the teacher's code.
"""
