"""Pure functions over plain data: which answers are right, which criteria hold, how many points.

Nothing here runs a pupil's code, opens a file or words a message.
"""
