"""What the words of two names say for and against their being a pair."""

import re
from functools import cache

import numpy as np

from .... import kernels
from ....basics.arrays import Floats, Indices
from ....resources.word_pieces import FOLDER
from ....searching.cells import Cells
from ....text import units
from ....text.batch import Batch
from ....text.normalizing import Ignored, Normalizer
from ....text.sequences import Sequences, numbered

_PADDING, _GROUPING = re.compile(r"(?<![\d.,])0+(?=\d)"), re.compile(r"(?<=\d),(?=\d{3}\b)")
_TELLING = 0.5  # the weight of a word that is rare enough to tell two names apart
_PLENTY = 3  # the weight of shared words beyond which a longer text proves no more
_DECISIVE = 0.2  # of a name, in conflicting codes; a shared year or series then says nothing

_normalize = Normalizer(Ignored(case=True, accents=True, punctuation=False, spaces=False))


def spelt(name: str) -> str:
    """Without what no two names differ in, such as case or the comma of 1,000."""
    return _GROUPING.sub("", _normalize(name))


def unpadded(text: str) -> str:
    """Without the zeros of 007. They count only where 2031-007 meets 2031007."""
    return _PADDING.sub("", text)


class Words:
    """The words of the `spelt` names of two lists. The rarer a word, the more it weighs."""

    def __init__(self, a: list[str], b: list[str]) -> None:
        words = units.words(Batch(a + b, tokenised=False))
        self._first_of_b, count, names = len(a), len(a) + len(b), kernels.names
        vocabulary = list(map(unpadded, words.vocabulary))
        plain = numbered(vocabulary)
        owned = np.unique(np.arange(count).repeat(words.lengths) * words.size + plain[words.ids])
        frequencies = np.bincount(owned % max(1, words.size), minlength=words.size)[plain]
        uses = np.array([word in _dictionary() for word in vocabulary], np.uint8)
        # Nothing else tells Dominica from Dominican, since such a name has no other word.
        uses[words.ids[words.offsets[:-1][words.lengths == 1]]] *= names.USUAL
        uses[frequencies > 1] = names.USUAL
        kinds = np.array(list(map(_kind, vocabulary)), np.uint8)
        letters = Sequences.from_characters([*vocabulary, *words.vocabulary])
        spellings = letters.ids, letters.offsets, letters.offsets[words.size :], plain
        weights = np.log1p(count / frequencies) / np.log1p(count)
        self._arrays = words.ids, words.offsets, *spellings, kinds, uses, weights
        self.coded: Indices = np.flatnonzero(words.totals(kinds.astype(np.int64))[: len(a)])

    def evidence(self, cells: Cells) -> dict[str, Floats]:
        """By name, for each cell. The cells' scores are the likeness of their characters."""
        names = kernels.names
        sums = names.fates(*self._arrays, cells.rows, cells.columns + self._first_of_b)
        totals = sums.sum(axis=2).clip(1e-9)

        def weight(*fates: int) -> Floats:
            return np.asarray(sums[:, :, fates].sum(axis=2))

        same, codes = weight(names.SAME, names.SAME_CODE), weight(names.MISSING_CODE)
        missing = (codes + weight(names.MISSING, names.RESEMBLES)) / _TELLING
        missing[codes.min(axis=1) > 0] = 1  # part 1 is not part 2, however common both numbers are
        shared_codes = weight(names.SAME_CODE).min(axis=1).clip(max=1)
        conflicting = (codes / totals).min(axis=1)
        return {
            "characters": cells.scores,
            "shared words": np.log1p(same.min(axis=1).clip(max=_PLENTY)),
            "misspelt words": (weight(names.MISSPELT) / totals).mean(axis=1),
            "one has more": missing.max(axis=1).clip(max=1),
            "each has more": missing.min(axis=1).clip(max=1),
            "shared codes": shared_codes * (conflicting < _DECISIVE),
            "conflicting codes": conflicting,
        }


def _kind(word: str) -> int:
    names = kernels.names
    if word.isalpha() or not any(map(str.isdecimal, word)):
        return names.WORD
    return names.NUMBER if word.isdecimal() else names.CODE


@cache
def _dictionary() -> frozenset[str]:
    return frozenset((FOLDER / "pieces.txt").read_text("ascii").split())
