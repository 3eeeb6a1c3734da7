"""`textsim attribute`"""
