"""From a teacher's YAML and Python to banks of cases, and the proof that they are sound. Needs Python 3.10.

`sources` reads a pack (`documents`, `schema`), `solutions` runs its references, `drawing` drives Hypothesis
over `words`, `building` makes one bank, `compiling` keeps them all fresh, `verifying` checks them with `mutation`.
"""
