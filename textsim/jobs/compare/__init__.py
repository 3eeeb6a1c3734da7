"""`textsim compare`"""
