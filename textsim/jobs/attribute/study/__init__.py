"""Many articles, whose sources are found among many."""
