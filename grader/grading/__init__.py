"""The one way that every copy takes. Start at `engine.grade_exercise`.

engine      leads each exercise through the four steps, then adds the points up
selection   before the steps, picks the exercises and the function that answers each
running     step 1: runs a function, and sees whether one of the `obstacles` is in its way,
            or one of the teacher's open `questions`
repairing   step 2: looks for a wrong function's repair
            step 3 is the package `marking`
explaining  step 4: asks the package `diagnosis` for the one thing to tell the pupil
coaching    adds the hints, the remarks on plainness, and the exercise to do next
summary     says what each file held, and what the mark covers
free_calls  calls a function on other inputs than its cases, for the explorer
subjects    selects for a whole subject, whose copy may be several files

An exercise that has no bank gets an `appraisal` in place of those steps: from `testing`, which
tries a pupil's tests on their `targets`, or from `by_hand`, which finds their written answer.
In a graded test, `examples` takes the place of them all.
"""
