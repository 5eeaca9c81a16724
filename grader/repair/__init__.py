"""Find the fewest small edits that make a pupil's own code pass a whole bank, with no reference.

search      the strategy: syntax, then names, then one slip, then several
syntax      ways to mend lines that do not parse
edits       every small edit of `code` that does, in the `scope` of its variables
patched copies      a copy with some edits made, and where its lines came from
candidate set       a patched copy, with all its edits compiled at once behind `switches`, and
`metering`
filter       runs them on a few telling cases, then on all, within a budget
pairs       which edits to try together
substance   how much of the repaired code is the pupil's own
variables   what an unfinished function has computed
counting    the steps of a function whose cost is marked
"""
