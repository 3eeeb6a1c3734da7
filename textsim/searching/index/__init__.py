"""`textsim.Index`: texts that are analysed once, and kept."""
