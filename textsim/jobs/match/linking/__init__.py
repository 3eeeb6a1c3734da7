"""Which rows of two lists refer to the same thing."""
