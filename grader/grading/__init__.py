"""The one grading path, for a file, a class, a kit and pytest: `engine` turns a submission into a result.

`bench` runs one function on one exercise, and `examiner` decides each verdict, helpers included. `inquiry` and
`blame` find what to tell the pupil about a failure.
"""
