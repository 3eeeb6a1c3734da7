"""The corpora that measures are evaluated on."""
