"""Record a file's tests, inside a boundary.

running       runs the whole file, among its data files
replaying     unrolls its loops, and enters its test functions
recording     keeps each statement as a step
watching      sees what the solution is given, reads and prints
dependencies  inlines plain values, and chains the steps that share the others
sessions      writes each chain as a doctest
"""
