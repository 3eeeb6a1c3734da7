"""`textsim annotate`"""
