from collections import Counter
from dataclasses import dataclass

import textsim


@dataclass(frozen=True, kw_only=True)
class Punctuation(textsim.Measure):
    """How alike the two texts' uses of punctuation are.

    Formula: the marks that both texts have, each as often as both have it, over those of either.
    """

    marks: str = ".,;:!?"

    dimension = "style"
    symmetric = True

    def prepare(self, text: textsim.Text) -> Counter[str]:
        return Counter(mark for mark in text.string if mark in self.marks)

    def compare(self, x: Counter[str], y: Counter[str]) -> float:
        return (x & y).total() / max(1, (x | y).total())
