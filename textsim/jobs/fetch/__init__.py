"""`textsim fetch`"""
