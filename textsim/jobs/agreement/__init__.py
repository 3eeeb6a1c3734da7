"""`textsim agreement`"""
