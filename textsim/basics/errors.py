"""The errors for a user's mistake, as opposed to a fault in textsim."""


class InputError(ValueError):
    """A text, file or argument cannot be used. The message names the cause and the remedy."""


class MissingResource(FileNotFoundError):
    """Its message names the one command that gets the resource."""
