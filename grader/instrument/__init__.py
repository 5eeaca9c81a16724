"""Rewrite code so that it counts its work, or shows its variables, while it runs."""
