"""From a teacher's own file to ordinary pack files. `importer` leads it through:

formats     its parts: supplied code, starter, solution, tests; `pages` finds its statement
roles       which of its `definitions` the pupil writes, and which are supplied
replaying   run its tests on its solution, under `watching`, and `folding` what is not the pupil's
threads     into the sessions that say the same, which `transcribing` writes as doctests
guessing    inputs like those of the tests (`shapes`, `hints`), for each of its `exercises`
drafting    the YAML and the correction
installing  once they are verified, into the pack
"""
