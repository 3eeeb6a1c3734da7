"""`textsim experiment`"""
