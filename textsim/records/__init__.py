"""From a search to a result: the rows to keep, and the rows that belong together."""
