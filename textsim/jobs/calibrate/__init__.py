"""`textsim calibrate`"""
