"""Write a kit: the pupil's half of the grader, part of each bank, and no solution."""
