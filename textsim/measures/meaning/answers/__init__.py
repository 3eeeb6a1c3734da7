"""Whether an answer gives a reference answer. docs/guides/answers.md has the method."""
