"""Follow classes through a term, from the results that `classe` has written.

finding   finds the results under a folder, and leaves out those that a pupil may have written
records   reads what a term needs of one `resultats.json`
settings  reads what the teacher says of coefficients, and of who is who
classes   gives each line of results the class that the teacher has stated
pupils    gathers a class's lines by pupil, and merges nobody on a guess
columns   lays out a class's marks, pupils by assignments, with their means
report    runs all of these in that order, and adds each pupil's skills and obstacles
wording   puts the figures into French
exports   writes the page, the workbook and each pupil's sheet
"""
