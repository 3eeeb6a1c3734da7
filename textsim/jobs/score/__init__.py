"""`textsim score`"""
