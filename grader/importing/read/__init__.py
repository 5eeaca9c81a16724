"""Read a teacher's file, and run none of its code.

sections     cuts it into supplied code, starter, solution and tests
prose        finds its statement, and keeps what is meant for pupils
definitions  reads its top-level statements, and what each needs
roles        decides what is asked for, what is supplied, and what is a test
figures      reads the figures that a statement shows

A page or a notebook that holds its solutions is first brought to the same form.

documents    reads it as Markdown and blocks of code
outline      cuts its text into parts
snippets     cuts its code into statements, and finds what each needs
requests     decides what its text asks for, and which code is the solution
worksheets   gives each exercise its code and its part of the statement
"""
