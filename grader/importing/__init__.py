"""From a teacher's own file to ordinary pack files. `importer` leads it through:

formats     its parts: supplied code, starter, solution, tests; `theme` finds what it includes,
            `pages` its statement, and `prose` keeps of that what is meant for pupils
casting     the `roles` of its `definitions`: the `subjects` of its tests are asked of the pupil;
            `suites` reads unittest
running     its tests on its solution under `watching`: `replaying` unrolls them, `recording` keeps
            each step, `checks` reads each assert, and `inliner` works out what is not the pupil's;
            `data_files` finds the files that it needs
threads     into the sessions that say the same, which `transcribing` writes as doctests
exercises   one for each of its `functions` and `classes`
guessing    inputs like those of the tests: from `samples` (or `untested` ones), their `shapes` and
            `structures`, and the statement's `hints`
drafting    the YAML (`yaml_text`), with its `starter_code`, and the correction; `programs` does so
            for a whole program
installing  once they are verified, into the pack and its `config_text`; `folders` finds many files
            at once
"""
