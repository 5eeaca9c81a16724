"""Turn a pupil's `.py` or `.ipynb` into pieces that load one by one. Nothing here runs pupils' code.

`reading` gives blocks of lines, `splitting` cuts a block around its syntax errors, `pieces` says what each
statement defines and needs, `module` indexes them, and `linking` picks those that one function depends on.
"""
