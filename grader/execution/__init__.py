"""Run a function on its cases."""
