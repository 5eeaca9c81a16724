"""Find what to tell a pupil, and word it in French.

`rules` goes from the `evidence` of a failure to one problem, with the `clues` and `patterns` found
in the code. `exceptions`, `undefined`, `stops` and `syntax` each explain a kind of error, and
`differences` and `circumstances` say how and when a value is wrong. `questions` asks about a
repair's lines, and `trace` draws the table of values. `missing` speaks of functions that cannot be
run, `grounds` of the mark, and `remarks` of everything that costs nothing more.
"""
