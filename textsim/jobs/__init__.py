"""A folder for each command, with its function, its result and its page."""
