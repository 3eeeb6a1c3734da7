"""Which words stand near each other in a collection, and which Lin's thesaurus calls alike."""

from array import array
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..basics.arrays import Floats, Indices, State, checked_vector
from ..text.sequences import positions
from ..text.units import Reading
from .collection import Collection, built, numbered
from .folders import nltk_corpus
from .loading import once
from .sparse import Rows, together
from .store import Arrays, packed, stored, unpacked
from .wordnet.parsing import lines

_FORMAT = 1


@dataclass(frozen=True, eq=False)
class Neighbours:
    numbers: dict[str, int]
    rows: Rows  # by a word's number: other words' numbers, with a count or a score
    frequencies: Floats

    def state(self) -> State:
        arrays = {"counts": self.rows._asdict(), "frequencies": self.frequencies}
        return {"words": list(self.numbers), **arrays}

    @classmethod
    def from_state(cls, state: State) -> Self:
        count = len(state["words"])
        frequencies = checked_vector(state["frequencies"], np.float64, count)
        counts = Rows.from_state(state["counts"], count, count)
        return cls(positions(state["words"]), counts, frequencies)

    def find(self, words: list[str]) -> Indices:
        return np.array([self.numbers.get(word, -1) for word in words], np.int64)

    def frequencies_of(self, words: list[str]) -> Floats:
        """A word that never occurs has no neighbours, so the 1 that it gets changes no score."""
        numbers = self.find(words)
        return np.maximum(np.where(numbers < 0, 0, self.frequencies[numbers]), 1)


def count_neighbours(collection: Collection, reading: Reading, gaps: range) -> Neighbours:
    """How often two words stand so many places apart, in either order, within a document."""

    def build() -> Arrays:
        numbers: dict[str, int] = {}
        parts: list[Rows] = []
        frequencies = np.zeros(0)
        for part in numbered(collection, reading, numbers):
            ids, texts = part.ids, part.owners
            frequencies = np.pad(frequencies, (0, part.size - len(frequencies)))
            frequencies += np.bincount(ids, minlength=part.size)
            firsts = [np.flatnonzero(texts[:-gap] == texts[gap:]) for gap in gaps]
            x = ids[np.concatenate(firsts)]
            y = ids[np.concatenate([first + gap for first, gap in zip(firsts, gaps, strict=True)])]
            parts.append(Rows.merged(np.append(x, y), np.append(y, x), 1, part.size))
            # Merging parts of like size keeps both the time and the memory near the least.
            while len(parts) > 1 and len(parts[-2].keys) <= 2 * len(parts[-1].keys):
                parts.append(together([parts.pop(), parts.pop()]))
        rows = together(parts[::-1])
        return {"words": packed(numbers), "frequencies": frequencies, **rows.by_name("rows")}

    return _opened(built("word-neighbours", collection, [_FORMAT, reading, gaps], build))


@once
def lin_thesaurus() -> Neighbours:
    """Case-folded, and with the best score of any word class and either direction."""
    source = nltk_corpus("lin_thesaurus", "lin-thesaurus")

    def build() -> Arrays:
        numbers: dict[str, int] = {}
        heads, words, scores, head = array("i"), array("i"), array("d"), 0
        for kind in "NVA":
            for line in lines(source, f"sim{kind}.lsp"):
                word, tab, score = line.partition("\t")
                if tab:
                    heads.append(head)
                    words.append(numbers.setdefault(word.strip('"').lower(), len(numbers)))
                    scores.append(float(score))
                elif " (desc " in line:
                    word = line[1:].partition(" (desc ")[0]
                    head = numbers.setdefault(word.strip('"').lower(), len(numbers))
        both = np.append(heads, words), np.append(words, heads), np.tile(scores, 2)
        rows = Rows.merged(*both, len(numbers), np.maximum)
        return {"words": packed(numbers), "frequencies": np.zeros(0), **rows.by_name("rows")}

    return _opened(stored("lin-thesaurus", [_FORMAT, source], build))


def _opened(arrays: Arrays) -> Neighbours:
    numbers = positions(unpacked(arrays["words"]))
    return Neighbours(numbers, Rows.named(arrays, "rows"), arrays["frequencies"])
