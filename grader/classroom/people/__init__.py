"""Say who is who. No guess merges two pupils: a doubt goes to the teacher.

names      reads a name, whatever its case, accents, punctuation and order
directory  finds people by name, and tells the same name from a near one
roster     reads the class list
lookup     reads the name on a copy as one pupil of that list, a team, or several pupils
"""
