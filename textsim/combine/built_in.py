"""The model that ships with textsim."""

from pathlib import Path

from ..measures.registry import naming
from ..resources.loading import once
from ..text.inputs import TextLike
from .combination import Combination
from .model import Model
from .persistence import model_file

FILE = Path(__file__).with_name("built-in.textsim")


@naming("built-in", symmetric=True)
class BuiltInModel(Model):
    """The built-in model of similarity in meaning, as `textsim.similarity` gives it.

    Formula: a regression over measures of word vectors and of shared words, trained on ratings.
    Cost: |a| |b| for sentences, and |a| + |b| for long texts.
    Source: textsim's own.

    >>> BuiltInModel().similarity("The ferry is running late.", "Our ferry runs late today.") > 0.5
    True
    """

    def __init__(self) -> None:
        super().__init__(_combination())

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return BuiltInModel, ()

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self)

    def __hash__(self) -> int:
        return hash(type(self))

    def __str__(self) -> str:
        return "built-in"


@once
def _combination() -> Combination:
    return model_file.load(FILE)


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
    return _combination().similarity(a, b)


# Where the function is passed as a measure, the model stands in, and so works in batches.
similarity.__textsim_measure__ = BuiltInModel  # type: ignore[attr-defined]
