"""Find the fewest small edits that make a pupil's own code pass a whole bank.

search      is the strategy: syntax, then names, then one slip, one that borrows, several
target      says what may be edited in a function, and whether a patched copy repairs it
syntax      lists the ways to mend lines that do not parse
edits       lists every small edit of the `code` that does, whose variables `scope` knows
borrowing   lists the edits that take a step from elsewhere in the code, or from the solution
patches     makes some edits in a copy, and remembers where its lines came from
candidates  holds the edits that are to be tried, and picks the pairs that are worth trying
switches    compiles all those edits at once, each behind its switch
filtering   runs them on a few telling cases, then on all, within a budget
"""
