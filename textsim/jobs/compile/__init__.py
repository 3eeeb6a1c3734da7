"""`textsim compile`"""
