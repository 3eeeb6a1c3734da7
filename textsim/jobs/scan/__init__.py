"""`textsim scan`"""
