"""`textsim evaluate`"""
