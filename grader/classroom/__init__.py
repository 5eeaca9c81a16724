"""Grade a class. `pipeline` leads the way, and each step makes new records.

intake/       the copies of a download, and whose each is
plausibility  a stop, if they seem to be another assignment's or another class's
grading       each hand-in's result, on all the `cores`, unless it is `kept` from an earlier run
attempts      which version of a pupil's copy counts, and whether it is late
doubts        what the teacher must check before trusting a mark
rows          one pupil's row
gradebook     all the rows
review        the questions that they wait on, and the marks to read
similarity/   the copies that share something rare
history       whether the folder's last results are about the same work
adjustments/  what the teacher changes
desks         the file in which their page keeps a pack, and what they have typed
snapshots     a graded class, kept for that page to review
exports/      every file that is written
term/         a report on several assignments, from their results

Several steps share `people/` (who is who), `tables` (a teacher's CSV or XLSX file), `results` (the
model of `resultats.json`) and `records` (any of our records, as JSON).
"""
