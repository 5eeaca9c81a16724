"""Read a teacher's file, and run none of its code.

sections     cuts it into supplied code, starter, solution and tests
prose        finds its statement, and keeps what is meant for pupils
definitions  reads its top-level statements, and what each needs
roles        decides what is asked for, what is supplied, and what is a test
"""
