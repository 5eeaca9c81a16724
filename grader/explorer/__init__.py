"""Run a pupil's function on real data. The pack's `explorateur.py` says what to draw."""
