"""A table in many files."""
