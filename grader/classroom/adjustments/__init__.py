"""What the teacher changes in a class's marks: a mark, a code, points, a bonus, an attempt.

lines       one line of adjustments, and the numbers and codes that are typed in it
reading     those lines, read from `ajustements.csv` or its workbook
applying    the gradebook with those lines applied, unless one of them is refused
targets     the rows, and the attempt, that a line means
arithmetic  what the lines do to a mark
facts       what is typed on the teacher's page, in a form that merges, and whom it is about
saved       those facts, in a folder of results
form        the fields of that page, and the lines that their facts make
"""
