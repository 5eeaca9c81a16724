"""Turn a pupil's files into pieces that load one by one. Nothing here runs pupils' code.

From bytes to a linked function, in reading order:

- `folder` holds a whole copy, and opens its files as they are needed.
- `reading` turns scripts, notebooks and `web_pages` into `blocks` of lines.
- `splitting` parses a block, mends its `pasting`, and cuts it around its syntax errors.
- `pieces` compiles each statement alone, and `names` says what it binds and needs.
- `module` indexes a file's pieces, and finds a function among them.
- `linking` picks the pieces that this function depends on.

Beside that way:

- `programs` makes one function of a whole file, and `supplied` reads the teacher's code.
- `methods` makes a function of each method, and `tests` one of all the tests of a function.
- `blanks` recognises what a handout leaves to be written.
- `lexing` looks at code that may not parse.
- `novelties` recognises what only a newer Python accepts.
- `known_names` lists the names of Python and of its usual libraries.
"""
