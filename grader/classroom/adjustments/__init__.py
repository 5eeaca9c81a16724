"""What the teacher changes in a class's marks: a mark, a code, points, a bonus, an attempt.

lines        one line of adjustments, and the numbers and codes that are typed in it
reading      those lines, read from `ajustements.csv` or its workbook
applying     the gradebook with those lines applied, which takes three modules:
  targets      the rows, and the attempt, that a line means
  checks       the lines that are refused, because they may not mean what they say
  arithmetic   what the lines do to a mark
facts        what is typed on the teacher's page, in a form that merges
pupil_facts  which pupil of a class each of those facts is about
"""
