"""Find what to tell a pupil, and word it in French. Nothing here changes a mark.

For a function that runs and fails, in reading order:

- `blame` is the way in: it decides whether the function or one of its helpers is at fault.
- `ordering` asks the `rules` in turn, until one answers. A new diagnosis goes in both.
- `evidence` is what a rule is given, and `clues` is what it can look for in the code.
- `observations` says what is sure when no rule answers, with the help of `differences` for a wrong
  value, and of `exceptions` and `translations` for an error.
- `questions` asks about the lines that a repair changes.
- `replay` runs the failing call again. `trace` draws the table of its variables, and `divergence`
  finds its first wrong step.

For the rest:

- `syntax` explains code that does not parse, and `missing` a function that is not there.
- `grounds` says why a wrong function earns what it does.
- `remarks` says what costs no point, and `plainness` how a right function could be simpler.
"""
