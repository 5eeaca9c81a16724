"""From a teacher's YAML and Python to banks of cases, and the proof that they are sound.

`sources` reads a pack (`documents`, `schema`, `signatures`). `solutions` runs its references
(`loading`), and `drawing` drives Hypothesis over `words`. `bank` makes one exercise's bank, and
`compiling` keeps them all fresh (`stamps`). `verifying` checks them, with `mutation`.
"""
