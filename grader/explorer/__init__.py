"""Run a pupil's function, contained, on real data. What is run and drawn is up to the pack's `explorateur.py`."""
