"""Rewrite code so that it counts its work, or shows its variables, while it runs.

- `turns` inserts the counts, and what a `TurnMeter` needs for a repair, a cost or a trace.
- `limits` rewrites every batch, so that a `WorkLimit` can stop it.
- `cycles` makes a loop notice that it will never end.
"""
