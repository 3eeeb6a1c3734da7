"""Rows that may be too many for memory, and the passes that `dedupe` makes over them."""
