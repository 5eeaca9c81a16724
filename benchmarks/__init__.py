"""`python -m benchmarks`: this grader beside five others, as whole processes."""
