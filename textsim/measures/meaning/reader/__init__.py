"""A small network that reads the alignment of two texts' words."""
