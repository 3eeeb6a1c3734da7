"""`textsim match`"""
