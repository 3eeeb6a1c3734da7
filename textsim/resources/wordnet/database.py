"""WordNet, from NLTK's copy of its files, as arrays that a process maps in an instant."""

from functools import cached_property, lru_cache, partial
from pathlib import Path

import numpy as np

from ...basics.arrays import Floats
from ...basics.errors import InputError
from ...text.sequences import positions
from ..folders import nltk_corpus
from ..loading import once
from ..sparse import Rows, together
from ..store import Arrays, stored, unpacked
from .parsing import FILES, compiled, lines

# For each word class, the endings that morphy(7WN) tries, and what stands for them in a lemma.
_RULES = (
    "s: ses:s ves:f xes:x zes:z ches:ch shes:sh men:man ies:y",
    "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "er: est: er:e est:e",
    "",
)
_ENDINGS = [[rule.split(":") for rule in rules.split()] for rules in _RULES]
_SUFFIXES = [tuple(ending for ending, _ in endings) for endings in _ENDINGS]
_FORMAT = 1


class WordNet:
    """Synsets are numbered. An entry is a lemma's number times 4, plus its word class.

    Verbs have many roots, so one more number, `size - 1`, stands above them all, as in NLTK.
    """

    def __init__(self, source: Path) -> None:
        self.source = source
        self.arrays = arrays = stored("wordnet", [_FORMAT, source], partial(compiled, source))
        self.classes = arrays["classes"]
        self.depths = arrays["depths"]  # links on the longest way up
        self.uses = arrays["uses"]  # by entry: how often it occurs in the sense-tagged corpus
        self.size = len(self.classes)
        self.entry_senses = Rows.named(arrays, "senses")  # the commonest first
        self.ancestors = Rows.named(arrays, "ancestors")  # itself too, with distances
        self.members = Rows.named(arrays, "members")  # lemmas: 1 if written in lower case, else 0
        self.lemmas = unpacked(arrays["lemmas"])
        self.lemma_numbers = positions(self.lemmas)
        listed = map(str.split, unpacked(arrays["exceptions"]))
        self._irregular = {(int(kind), form): bases for kind, form, *bases in listed}
        self.entries = lru_cache(1 << 18)(self._entries)

    def _entries(self, word: str) -> tuple[int, ...]:
        """The entries that a lower-case word may be a form of, or might be if they had senses."""
        word, entries = word.replace(" ", "_"), []
        for kind, endings in enumerate(_ENDINGS):
            forms = [word, *self._irregular.get((kind, word), ())]
            if len(forms) == 1 and word.endswith(_SUFFIXES[kind]):
                forms += [word[: -len(end)] + base for end, base in endings if word.endswith(end)]
            for form in forms:
                if form in self.lemma_numbers:
                    entries.append(len(FILES) * self.lemma_numbers[form] + kind)
        return tuple(entries)

    def senses(self, words: list[str], kind: int | None = None) -> Rows:
        """Each word's synsets, of all word classes or of one."""
        by_word = list(map(self.entries, words))
        entries = np.array([entry for of_word in by_word for entry in of_word], np.int64)
        owners = np.repeat(np.arange(len(words)), list(map(len, by_word)))
        if kind is not None:
            entries[entries % len(FILES) != kind] = -1
        senses = self.entry_senses.take(entries)
        return Rows.merged(owners[senses.owners], senses.keys, 1, len(words), np.maximum)

    @once
    def links(self, symbols: str, back: bool = False) -> Rows:
        """The links whose symbols in wninput(5WN) start with one of these; or those reversed."""
        links = Rows.named(self.arrays, "links")
        links = links.keeping(np.isin(links.values, list(symbols.encode())))
        sources, targets = (links.keys, links.owners) if back else (links.owners, links.keys)
        return Rows.merged(sources, targets, 1, self.size, np.maximum)

    @once
    def links_both_ways(self, symbols: str) -> Rows:
        return together([self.links(symbols), self.links(symbols, back=True)])

    @once
    def information(self, counts: str) -> Floats:
        """Each synset's information content, from one of Pedersen's files, or NaN.

        The files leave out adjectives, adverbs, a few verbs, and what they never counted.
        """
        source = nltk_corpus("wordnet_ic", "wordnet")

        def build() -> Arrays:
            places = zip(self.arrays["offsets"].tolist(), self.classes.tolist(), strict=False)
            numbers = {f"{offset}{'nvar'[kind]}": n for n, (offset, kind) in enumerate(places)}
            found = np.full(self.size, np.nan)
            totals = np.zeros(len(FILES))
            _, *listed = map(str.split, lines(source, f"ic-{counts}.dat"))
            for synset, count, *is_root in listed:
                if synset not in numbers:
                    raise InputError(
                        f"The counts in {source} are for another version of WordNet than "
                        f"{self.source}. Use WordNet 3.0, which `textsim fetch wordnet` gets."
                    )
                found[numbers[synset]] = float(count) or np.nan
                totals[self.classes[numbers[synset]]] += float(count) if is_root else 0
            return {"content": np.log(totals[self.classes] / found)}

        key = _FORMAT, self.source, source, counts
        return stored("information-content", key, build)["content"]

    @cached_property
    def glosses(self) -> list[str]:
        return unpacked(self.arrays["glosses"])

    def articles(self) -> list[str]:
        """Each synset as a text: its lemmas, then its gloss."""
        names = [self.lemmas[lemma].replace("_", " ") for lemma in self.members.keys.tolist()]
        bounds = self.members.bounds.tolist()
        return [
            f"{', '.join(names[bounds[synset] : bounds[synset + 1]])}: {gloss}"
            for synset, gloss in enumerate(self.glosses)
        ]


@once
def wordnet() -> WordNet:
    return WordNet(nltk_corpus("wordnet", "wordnet"))
