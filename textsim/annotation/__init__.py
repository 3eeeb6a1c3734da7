"""The page on which people label sentences."""
