"""From a teacher's own file to ordinary pack files. `importer` leads it through:

formats     its parts: supplied code, starter, solution, tests; `pages` finds its statement
roles       which of its `definitions` the pupil writes, and which are supplied
running     its tests on its solution, by `replaying` them under `watching`; `checks` reads each
            assert, and `folding` works out what is not the pupil's
threads     into the sessions that say the same, which `transcribing` writes as doctests
guessing    inputs like those of the tests for each of its `exercises`: from `samples` (or
            `untested` ones), their `shapes` and `structures`, and the statement's `hints`
drafting    the YAML and the correction; `programs` does so for a whole program
installing  once they are verified, into the pack; `folders` finds many files at once
"""
