"""Build the bank of a subject's question. Its inputs come from the subject itself.

hindrances  tells what keeps a function from being marked by running it
recording   runs the correction, and notes every call and every value
samples     keeps arguments, objects included, and writes them as code
guessing    finds calls for a function that nothing calls, among those values
variations  makes other inputs like those that were seen
views       decides what the cases look at
cases       writes a sample as a case
gaps        adds cases for the thresholds and the branches that the others miss
choices     finds the answers that the subject may leave free
bench       holds a question's two sides, and runs either
bank        leads the way
"""
