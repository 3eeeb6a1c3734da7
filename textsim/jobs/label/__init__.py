"""`textsim label`"""
