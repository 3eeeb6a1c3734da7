"""Model files. docs/reference/model-file.md describes them."""
