"""Guess an imported exercise's `entrees`. Only `exercises` and `writing` use this package.

inputs  guesses all the arguments of a call, and what to type
shapes  writes one line of `entrees`, from the values that the tests give
hints   reads what the statement and the solution allow or rule out
"""
