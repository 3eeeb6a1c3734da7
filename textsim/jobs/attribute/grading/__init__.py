"""The evidence for a sentence's origin, and the grade that follows from it."""
