"""The rules of a mark."""
