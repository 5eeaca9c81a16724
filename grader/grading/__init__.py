"""The one grading path: select, run, judge, diagnose, in that order.

`engine` leads it for a copy. `selection` picks the exercises and `versions` each one's function.
`scoring` decides one exercise, from its `attempts`, its `obstacles` and `blame` on helpers.
`summary` says what each file held.
"""
