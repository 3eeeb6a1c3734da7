"""Measures that enlarge each text, and leave the comparing to another measure."""

from dataclasses import dataclass, field

from ...basics.arrays import Floats
from ...text.batch import Batch, Pairs
from ...text.inputs import TextLike, Tokenised
from ...text.tokenizers import word_spans
from ..base import score_pairs
from ..registry import MeasureLike
from ..wrapper import Wrapper


@dataclass(frozen=True, kw_only=True)
class Expansion(Wrapper):
    measure: MeasureLike = field(default="mihalcea", compare=False)

    symmetric = True

    def _additions(self, batch: Batch) -> list[list[str]]:
        """One or more lists, each with a string to follow each text."""
        raise NotImplementedError

    def __post_init__(self) -> None:
        super().__post_init__()
        self._set(symmetric=self._inner.symmetric)

    def raw(self, a: TextLike, b: TextLike) -> float:
        return self._inner.raw(*self._enlarged(Pairs.of(a, b).batch).texts)

    def _inner_corpus(self, corpus: Batch) -> list[str]:
        return self._enlarged(corpus).texts  # else each added word would be unseen, and weigh most

    def _compare(self, pairs: Pairs) -> Floats:
        enlarged = pairs.batch.analysis(self._enlarged)
        return score_pairs(self._inner, Pairs(enlarged, pairs.left, pairs.right))

    def _enlarged(self, batch: Batch) -> Batch:
        return Batch(list(map(_followed_by, batch.texts, *self._additions(batch))), batch.tokenised)


def _followed_by(text: str, *additions: str) -> str:
    """A token list stays one. A Doc becomes a string, since its annotations end where it does."""
    if isinstance(text, Tokenised) and text.doc is None:
        added = [part[start:stop] for part in additions for start, stop in word_spans(part)]
        return Tokenised.from_tokens(text.words + added)
    return "\n".join([text, *filter(None, additions)])
