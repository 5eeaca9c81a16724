"""Rewrite code so that it counts its work, or shows its variables, while it runs.

- `turns` inserts the counts, and what a `TurnMeter` needs for a repair, a cost or a trace.
- `limits` rewrites every batch, so that a `WorkLimit` can stop it.
- `cycles` makes a loop notice that it will never end.
- `steps` counts the loops inside Python's own functions too, for an exercise that sets a cost.
- `variables` has a function return its variables, to see how far a wrong one has got.
- `terms` has it note the values of its expressions, to compare them with the solution's.

`mutations` lists the small changes that make right code wrong.
"""
