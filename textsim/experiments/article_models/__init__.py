"""Models that see only the article."""
