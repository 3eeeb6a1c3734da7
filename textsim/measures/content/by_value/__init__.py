"""Comparing numbers by their values, whatever measure compares the words."""
