"""`textsim corpus-score`"""
