"""Turn a teacher's own file into ordinary pack files. `importer` leads it through four stages.

Read, which runs none of its code:
    sections      cuts it into supplied code, starter, solution and tests
    prose         finds its statement, and keeps what is meant for pupils
    definitions   reads its top-level statements, and what each needs
    roles         decides what is asked for, what is supplied, and what is a test
Record its tests, inside a boundary:
    running       runs the whole file, among its data files
    replaying     unrolls its loops, and enters its test functions
    recording     keeps each statement as a step
    watching      sees what the solution is given, reads and prints
    dependencies  inlines plain values, and chains the steps that share the others
    sessions      writes each chain as a doctest
Draw:
    exercises     shares the sessions out, and works out what each exercise's YAML says
    guesses       guesses inputs like those of the tests
Write:
    writing       writes each exercise's YAML and correction
    installing    adds them to the pack, once they are verified
"""
