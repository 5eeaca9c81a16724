"""Find a pupil's function, run it on an exercise's cases, and judge what it gives.

tasks    finds the function that answers an exercise, in one file
runs     links it with its helpers and runs it, which gives a `FunctionRun`
endless  tells a call that never ends from one that is only slow
cost     counts its steps, where the exercise sets a cost

`techniques` tells whether it works in the way that the statement names, and `observing` notes the
values that it computes on its way. `variants` makes wrong versions of it, for a pupil's tests to
catch.

Grading, repair and diagnosis all run code through this package.
"""
