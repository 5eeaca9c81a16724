"""Grade a class. Needs Python 3.10.

`inventory` lists a download's files, `layouts` groups them into hand-ins, `grading` marks each with the one
engine, `gradebook` joins them to the `roster` and the `adjustments`, and `publishing` writes every output.
"""
