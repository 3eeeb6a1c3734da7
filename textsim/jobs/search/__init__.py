"""`textsim search`"""
