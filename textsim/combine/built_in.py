"""The model that ships with textsim."""

from ..text.inputs import TextLike
from .persistence.model_file import built_in


def similarity(a: TextLike, b: TextLike) -> float:
    """Scores how similar two texts are in meaning, using the built-in model.

    Args:
        a: The derived, suspect or candidate text: a string, a list of tokens or a spaCy Doc.
        b: The source or reference text.

    Returns:
        A score from 0 to 1. A higher score means closer texts.

    Examples:
        >>> close = similarity("The ferry is running late.", "Our ferry runs late today.")
        >>> close > 0.5 > similarity("The ferry is running late.", "Owls hunt at night.")
        True
    """
    return built_in().similarity(a, b)


# Where the function is passed as a measure, the model stands in, and so works in batches.
similarity.__textsim_measure__ = built_in  # type: ignore[attr-defined]
