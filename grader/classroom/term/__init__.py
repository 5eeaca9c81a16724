"""Follow classes through a term, from the results that `classe` has written.

finding    the results under a folder, as `records`, but for those that were `handed_in`
settings   what the teacher says of coefficients, and of who is who
identities each line's true name
classes    each line's class
pupils     each class's pupils: nobody is merged on a guess
columns    each class's assignments
table      pupils by assignments, with their means
mastery    by skill, and what each pupil is stuck on
report     all of these, in that order
exports    the page, the workbook, and each pupil's sheet
"""
