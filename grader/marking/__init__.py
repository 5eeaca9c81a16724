"""The rules of a mark. They are pure: they run no code and open no file.

score     gives an exercise its points, from what running and repairing its function have found
criteria  tells which of the exercise's criteria a function meets
credit    prices a wrong function: by its repair, a known mistake or its criteria
progress  estimates how much of the solution's work a wrong function does
methods   finds the right methods of a wrong class
catches   prices a pupil's tests, by the wrong variants that they catch
review    says why the teacher should read a copy, before they sign its points
guesses   tells right answers that come by chance, or that were learnt by heart
size      measures how much of the code is the pupil's own work
points    puts the exercises on the teacher's scale, and rounds the mark

`docs/notes.md` says the same rules in French, for teachers.
"""
