"""What every package may use: errors, files, text, and where the grader is installed."""
