"""Grade pupils' Python functions, and explain in French what is wrong.

Importing this package loads nothing: a pupil's `random.py` may still be first on `sys.path`.
"""
