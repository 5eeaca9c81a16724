"""Pure functions over plain data: which exercises, which answers are right, how many points, which mistake.

Nothing here starts a process or opens a file. `grader.grading` runs the code and asks these questions.
"""
