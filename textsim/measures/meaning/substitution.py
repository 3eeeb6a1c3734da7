"""Any measure, on texts that are followed by other words for their nouns."""

from collections.abc import Callable, Iterable

from ...resources.folders import LEXICONS
from ...resources.wordnet.database import wordnet
from ...resources.wordnet.parsing import FILES, NOUN
from ...text import units
from ...text.batch import Batch
from ..registry import built_in
from ..traits import Traits
from .expansion import Expansion


@built_in("substituted")
class Substituted(Expansion):
    """Applies another measure after adding synonyms of the nouns to each text.

    Formula: `measure` compares the texts after the one-word synonyms of each noun's commonest
    WordNet sense are appended. The paper uses TWSI instead of WordNet. A word counts as a noun if
    it has three letters or more, is not a stop word, and is a noun in at least half of its uses in
    WordNet's corpus. `substitutes` may be a function from a case-folded word to its substitutes
    instead. A Doc reaches `measure` as a string.
    Cost: `measure` on longer texts.
    Source: Bär, Zesch and Gurevych (2015).

    >>> Substituted(measure="rouge-1").similarity("sofa", "couch")  # each gains the other
    1.0
    """

    substitutes: Callable[[str], Iterable[str]] | None = None

    _growth = 2

    def __post_init__(self) -> None:
        if self.substitutes is not None and not callable(self.substitutes):
            raise TypeError(f"substitutes must be a function of a word, not {self.substitutes!r}.")
        super().__post_init__()

    def __textsim_traits__(self) -> Traits:
        return super().__textsim_traits__()._replace(resources=LEXICONS)

    def _additions(self, batch: Batch) -> list[list[str]]:
        words = units.units(batch, units.Reading(drop_stopwords=True))
        return [list(map(" ".join, words.replaced(self._substitutes).lists()))]

    def _substitutes(self, word: str) -> list[str]:
        words = (self.substitutes or _synonyms)(word) or []
        return [words] if isinstance(words, str) else list(words)


def _synonyms(word: str) -> list[str]:
    net = wordnet()
    senses = net.entry_senses
    entries = [e for e in net.entries(word) if senses.bounds[e] < senses.bounds[e + 1]]
    entry = max(entries, key=net.uses.__getitem__, default=None)  # a tie goes to a noun, the first
    if entry is None or entry % len(FILES) != NOUN or len(word) < 3:
        return []
    synset = senses.keys[senses.bounds[entry]]
    lemmas = net.members.keys[net.members.bounds[synset] : net.members.bounds[synset + 1]]
    others = [net.lemmas[lemma] for lemma in lemmas if lemma != entry // len(FILES)]
    return [other for other in others if other.isalpha()]
