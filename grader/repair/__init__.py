"""Find the fewest small edits that make a pupil's own code pass a whole bank, with no reference.

search      the strategy: syntax, then names, then one slip, then two
syntax      ways to mend lines that do not parse
edits       every small edit of `code` that does
drafts      a copy with some edits made, and where its lines came from
switches    compiles all the edits at once, `metering` their loops
sieve       runs them on a few telling cases, then on all, within a budget
substance   how much of the repaired code is the pupil's own
"""
