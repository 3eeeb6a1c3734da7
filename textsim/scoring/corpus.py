"""A measure that needs a corpus, and was given none, learns from the texts of the call."""

from collections.abc import Iterable
from itertools import islice

from ..measures.base import Measure

SAMPLED_PAIRS, _SAMPLED_CHARACTERS = 10_000, 10_000_000


def learnt(measure: Measure, texts: list[str]) -> Measure:
    """A measure that was given a corpus keeps it."""
    return measure.with_corpus(texts) if texts and measure.needs_corpus else measure


def sample(pairs: Iterable[tuple[str, str]]) -> list[str]:
    """Both texts of the first pairs: a corpus of bounded size that is the same in every run."""
    texts: list[str] = []
    characters = 0
    for both in islice(pairs, SAMPLED_PAIRS):
        texts += both
        characters += sum(map(len, both))
        if characters >= _SAMPLED_CHARACTERS:
            break
    return texts if len(texts) > 2 else []  # one pair scores as `similarity` scores it
