"""Find what to tell a pupil, and word it in French.

`rules` goes from the `evidence` of a failure to one problem, with the `clues` found in the code.
`exceptions`, `undefined`, `stops` and `syntax` each explain a kind of error. `missing` speaks of
functions that cannot be run, and `remarks` of everything that costs nothing more.
"""
