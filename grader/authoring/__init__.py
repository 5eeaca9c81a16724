"""From a teacher's YAML and Python to banks of cases, and the proof that they are sound.

`sources` reads a pack (`documents`, `schema`, `signatures`), and `outline` one exercise.
`solutions` gives its cases their answers, in a `runner` (`loading`). Cases are `written`
(`doctests`, `scopes`), or `drawing` drives Hypothesis over `words` and `objects`, and `staging`
makes sessions of them. `bank` makes one exercise's bank, with its `workloads`, and `compiling`
keeps them all fresh (`stamps`). `verifying` checks them, with `mutation`. `shrinking` serves a
report. All that runs a pack's code does so behind a `boundary`, `inside` a contained process.
"""
