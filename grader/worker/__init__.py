"""What every worker runs, on any system. One starts for each copy, so it imports very little.

`requests` serves a request, `loading` loads its program, `stand_ins` makes the helpers that we
supply, and `calling` makes one call. Authoring makes the teacher's calls with `calling` too.
`playing` runs a session, and `trying` the candidates of a repair, within the bounds of a `meter`.
`audit` and `privacy` are the guards that need nothing of the system.
"""
