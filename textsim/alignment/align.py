"""`textsim.align`"""

from dataclasses import replace

import numpy as np

from ..basics.errors import InputError
from ..basics.validation import real_number
from ..measures.registry import MeasureLike, batch_measure
from ..resources.encoders.names import Encoder
from ..text.inputs import TextLike, one_text
from ..text.placed import placed
from . import by_sentences, by_words
from .passage import Passage, Passages, RewordedPassage, overlap, passage
from .rewording import chains
from .rewording.leads import leads
from .rewording.vectors import SentenceVectors, sentence_measure

THRESHOLD = 0.7


def align(
    a: TextLike,
    b: TextLike,
    measure: MeasureLike | None = None,
    *,
    threshold: float | None = None,
    reworded: bool = False,
    encoder: Encoder = None,
) -> Passages:
    """Finds the passages of `a` that reuse `b`.

    Args:
        a: The derived or suspect text.
        b: The source text.
        measure: A spec or a measure that compares sentences. A passage is then a run of sentences
            whose best matches score `threshold` or more. By default, passages are found by their
            words, whether these are copied, edited or reordered.
        threshold: The lowest score of a match, from 0 to 1. It needs a `measure`. The default is
            0.7.
        reworded: Whether to add the passages whose sentences follow those of `b` in other words,
            or in another language. Each of those is a `RewordedPassage`.
        encoder: The name or folder of a sentence-transformers model that finds reworded passages,
            or True for the default model. Without an encoder, the built-in word vectors are used.

    Returns:
        The passages, in the order of `a`. They do not overlap in `a`.

    Examples:
        >>> a = "I read. The barn owl finds its prey by ear, even under deep winter snow. So there."
        >>> b = "Barn owls find their prey by ear, even under deep winter snow. They nest in barns."
        >>> [(a[p.a_start : p.a_start + 12], p.b_start, p.b_end) for p in align(a, b)]
        [('The barn owl', 0, 62)]
    """
    a, b = str(one_text(a, "Text a")), str(one_text(b, "Text b"))
    if measure is not None:
        least = THRESHOLD if threshold is None else real_number("threshold", threshold, 0, 1)
        shared = by_sentences.passages(a, b, batch_measure(measure), least)
    elif threshold is not None:
        raise InputError(
            "A threshold applies only to the scores of a measure. Give a measure, or leave the "
            "threshold out."
        )
    else:
        words, offsets = placed([a, b])
        in_a, in_b = words.at(slice(offsets[1])), words.at(slice(offsets[1], None))
        shared = [passage(a, b, in_a, in_b, box) for box in by_words.boxes(in_a, in_b)]
    if not (reworded or encoder):
        return Passages(shared)
    sentences = SentenceVectors.of([a, b], [(), ()], sentence_measure(encoder))
    found = chains.reworded(sentences, 0, 1, leads(sentences, 1, np.arange(2))[0, 1], shared)
    kept = [own for own in shared if not any(_explains(other, own) for other in found)]
    return Passages(_in_order(kept, found))


def _explains(reworded: RewordedPassage, shared: Passage) -> bool:
    """Whether the shared words are only the names and like words of a translation."""
    return reworded.translated and overlap(reworded, shared) and shared.score < chains.LOOSE


def _in_order(shared: list[Passage], reworded: list[RewordedPassage]) -> list[Passage]:
    """A shared passage may end within a reworded sentence, whose passage then gives way."""
    passages = sorted([*shared, *reworded], key=lambda own: own.a_start + own.a_end)
    for n, own in enumerate(passages):
        if isinstance(own, RewordedPassage):
            start = max(own.a_start, passages[n - 1].a_end if n else 0)
            ends = [own.a_end, *(other.a_start for other in passages[n + 1 : n + 2])]
            passages[n] = replace(own, a_start=start, a_end=max(start, min(ends)))
    return passages
