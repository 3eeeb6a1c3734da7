"""`textsim index`"""
