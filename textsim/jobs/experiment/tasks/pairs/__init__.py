"""Measures and learners on labelled pairs."""
