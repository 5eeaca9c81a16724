"""Tell what is right, by pure functions over plain data. The points are decided in `marking`.

comparison   tells whether a value is a right answer
outputs      compares what is printed
sessions     finds the command at which a session goes wrong
mistakes     recognises a known mistake by what it gives
constraints  finds what a statement forbids or requires, in the code
techniques   knows the ways to work that a statement may name, and tells the sorts apart
display      writes calls and values as a pupil would type them, and picks the plainest
"""
