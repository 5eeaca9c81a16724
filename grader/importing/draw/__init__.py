"""Work out what an imported exercise draws: any input of its tests' types, under named assumptions.

exercises  shares the sessions out, and works out what each exercise's YAML says
inputs     gives each parameter its line of `entrees`, and names what the tests assume of it
types      writes one such line, from the types of the values that the tests give
keyboard   does so for what is typed
statement  reads what the statement settles, and the technique that it names
untested   finds calls for a function that has no test
"""
