"""Reused passages: between two texts, and within a folder."""
