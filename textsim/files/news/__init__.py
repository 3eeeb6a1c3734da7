"""Articles with their sources, and the labels of their sentences."""
