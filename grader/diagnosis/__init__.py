"""Find what to tell a pupil, and word it in French.

`rules` goes from the `evidence` of a failure to one problem, by trying `general_rules`, then
`value_rules`. They look for `clues` and `patterns` in the code, `rounding` in the results, and run
`experiments`. When none answers, `observations` says what is sure.

`exceptions`, `undefined`, `stops` and `syntax` each explain a kind of error, and `differences`,
`sessions` and `circumstances` say how and when a value is wrong. `questions` asks about a repair's
lines, and `trace` draws the table of values. `missing` speaks of functions that cannot be run,
`grounds` of the mark, and `remarks` of everything that costs nothing more.
"""
