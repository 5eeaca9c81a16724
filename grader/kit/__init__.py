"""Write a kit: the pupil's half of the grader, part of each bank, and no solution.

contents    gathers a kit's files, and writes them
starters    writes what pupils read and fill in
statements  writes the statements as HTML, with their figures
notebooks   writes a kit as notebooks
thinning    keeps part of each bank
graded_test keeps only the examples, for --controle
leaks       searches all that pupils would get for a solution
passages    finds a solution in one text
"""
