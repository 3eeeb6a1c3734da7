"""The kinds of experiment, each a subclass of `Setup`."""
