"""The one grading path, for a file, a class, a kit and pytest: `engine.grade` turns a submission into a result.

`bench` runs one function on one exercise, `examiner` decides each verdict, helpers included, and `inquiry` finds
what to tell the pupil about a failure.
"""
