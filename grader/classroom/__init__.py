"""Grade a class. `pipeline` leads the way, and each step makes new records from the last:

inventory   the files of a folder or a ZIP
sources     those files as `hand_ins`
matching    each hand-in's pupils: its `owners` in the `roster`, or its `possible_owners`
versions    the hand-ins that are one pupil's, which `chronology` may order
            (`plausibility` stops here if they are another assignment's, or another list's)
grading     each version's result, through the one door
gradebook   one `row` for each pupil, with their `attempts`
closeness   the copies that share something rare
continuity  whether the folder's `history` is about the same work
adjusting   the rows with the teacher's `adjustments`
exports     every file that is written
"""
