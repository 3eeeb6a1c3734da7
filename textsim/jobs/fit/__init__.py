"""`textsim fit`"""
