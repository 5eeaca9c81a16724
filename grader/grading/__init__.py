"""The one grading path. `engine` leads a copy through it:

selection    which exercises, and with `versions`, which function answers each
attempts     run that function on the exercise's cases, judge the outcomes, and count its `cost`
scoring      decide what it earns, unless one of the `obstacles` is in the way
crediting    for a wrong function, how near to right it is, which `repairing` looks for
progress     and how much of that is the pupil's own, beyond a starter
explaining   once every point is decided, find what to say, with `blame` and `tracing`
summary      what each file held, and what the mark covers
"""
