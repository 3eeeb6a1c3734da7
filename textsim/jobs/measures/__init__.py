"""`textsim measures`"""
