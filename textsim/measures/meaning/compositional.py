"""Score every word against every word, then aggregate."""

import math
import re
from collections.abc import Iterable
from dataclasses import field
from functools import partial
from typing import Any, Self

import numpy as np

from ...basics.arrays import Floats, Indices, State
from ...basics.errors import InputError
from ...basics.validation import check_choice, check_flag, did_you_mean
from ...resources.collection import Collection, checked_collection
from ...resources.folders import LEXICONS
from ...resources.loading import once_for_each_version
from ...resources.neighbours import Neighbours, count_neighbours, lin_thesaurus
from ...resources.sparse import Rows
from ...resources.vectors import DEFAULT_VECTORS, checked_vectors, refusal_to_save
from ...resources.wordnet.database import wordnet
from ...text.batch import Batch, Pairs
from ...text.inputs import TextLike
from ...text.profiles import UNSHARED_IDF
from ...text.quantities import quantities
from ...text.sequences import Sequences
from .. import registry
from ..base import Measure, state_of
from ..traits import Cost, Traits
from ..weighting import WeightingMeasure
from .aggregates import AGGREGATES, Side
from .reading import WordsMeasure
from .tables import WordScores, distinct_words, tables
from .words import distribution, relations, strings, taxonomy

_BY_RELATIONS = {
    "lesk": relations.lesk,
    "hirst-st-onge": relations.hirst_st_onge,
    "yang-powers": relations.yang_powers,
}
_BY_NEIGHBOURS = {
    "pmi": (distribution.pmi, distribution.WINDOW),
    "soc-pmi": (distribution.soc_pmi, distribution.WINDOW),
    "trigrams": (distribution.trigrams, distribution.TRIGRAM_ENDS),
    "thesaurus": (distribution.shared_contexts, range(1, 3)),
}
WORD_MEASURES = (*taxonomy.FORMULAS, *_BY_RELATIONS, *_BY_NEIGHBOURS, "vectors")
_SCALES = {
    "resnik": taxonomy.RESNIK_MOST,
    "leacock-chodorow": taxonomy.LEACOCK_CHODOROW_MOST,
    "hirst-st-onge": relations.HIRST_ST_ONGE_MOST,
    "soc-pmi": distribution.SOC_PMI_MOST,
}
_COUNTS = re.compile("(bnc|brown|semcor|semcorraw|shaks|treebank)(-resnik)?(-add1)?")
_WORDNET_CLASSES = ("noun", "verb", "adjective", "adverb")

_neighbours_in = once_for_each_version(count_neighbours)


@registry.built_in("compositional")
class Compositional(WordsMeasure, WeightingMeasure):
    """Scores pairs of words with a word measure, and aggregates the scores for the two texts.

    Formula: see "Composing word measures" in the manual for each `word` and `aggregate`. `word` may
    also be any text measure. A word scores 1 against itself, even if the word measure does not know
    it. `raw` gives the score on the word measure's own scale.
    Cost: the product of the numbers of distinct words.
    Source: Bär, Zesch and Gurevych (2015), section 4.1.1.

    >>> Compositional(word="path", aggregate="max").similarity("a dog", "the cat")  # 4 links
    0.2
    """

    word: Any = "resnik"
    aggregate: str = "mihalcea"
    with_spelling: bool = False
    pos: str | None = None
    lemmas: bool = False
    drop_stopwords: bool = False
    counts: str = "brown-add1"
    vectors: Any = DEFAULT_VECTORS
    collection: Collection = None
    _neighbours: Neighbours | None = field(default=None, init=False, repr=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        check_choice("aggregate", self.aggregate, AGGREGATES)
        check_flag("with_spelling", self.with_spelling)
        if self.pos is not None:
            check_choice("pos", self.pos, [*_WORDNET_CLASSES, "number"])
        if not isinstance(self.counts, str) or not _COUNTS.fullmatch(self.counts):
            raise InputError(
                "counts must be bnc, brown, semcor, semcorraw, shaks or treebank, with or without "
                f'"-resnik" and "-add1" after it, not {self.counts!r}.'
            )
        self._set(
            word=_checked_word(self.word),
            vectors=checked_vectors(self.vectors),
            collection=checked_collection(self.collection),
            symmetric=AGGREGATES[self.aggregate].symmetric,
        )
        if self.vectors != DEFAULT_VECTORS and self.word != "vectors":
            raise InputError(
                'vectors works only with word="vectors". Pass that too, or leave it out.'
            )
        if self.collection is not None and str(self.word) not in _BY_NEIGHBOURS:
            raise InputError(
                "collection works only with a word measure that counts words in a corpus: "
                f"{', '.join(_BY_NEIGHBOURS)}."
            )
        if self.word == "vectors":  # they are looked up as written
            self._set(_reading=self._reading._replace(lowercase=False))
        if isinstance(self.word, Measure):
            self._set(symmetric=self.symmetric and self.word.symmetric)

    def with_corpus(self, texts: Iterable[TextLike]) -> Self:
        texts = Batch.of_corpus(texts).texts
        fitted = self
        if isinstance(self.word, Measure):
            fitted = self._with(word=self.word.with_corpus(texts))
        elif self.word in _BY_NEIGHBOURS and self.word != "thesaurus" and self.collection is None:
            gaps = _BY_NEIGHBOURS[self.word][1]
            fitted = self._with(_neighbours=count_neighbours(tuple(texts), self._reading, gaps))
        return WeightingMeasure.with_corpus(fitted, texts)

    def state(self) -> State:
        counts = {"neighbours": self._neighbours.state()} if self._neighbours else {}
        inner = {"inner": state_of(self.word)} if isinstance(self.word, Measure) else {}
        return super().state() | counts | inner

    def with_state(self, state: State) -> Self:
        counts, inner = state.get("neighbours"), state.get("inner")
        word = self.word.with_state(inner) if inner else self.word
        fitted = self._with(word=word, _neighbours=counts and Neighbours.from_state(counts))
        return WeightingMeasure.with_state(fitted, state)

    def __textsim_traits__(self) -> Traits:
        traits = Traits.running({"word": self.word}) if isinstance(self.word, Measure) else Traits()
        return traits._replace(
            cost=Cost(linear=1, quadratic=0.005),
            resources=(self.collection, self.vectors, *LEXICONS),
            unsaveable=refusal_to_save(self.vectors),
        )

    @property
    def needs_corpus(self) -> bool:
        lacks_idf = AGGREGATES[self.aggregate].uses_idf and self._weights is None
        return lacks_idf or (isinstance(self.word, Measure) and self.word.needs_corpus)

    def raw(self, a: TextLike, b: TextLike) -> float:
        score = self.similarity(a, b)
        if self.word == "jiang-conrath":  # one over the distance
            return score / (1 - score) if score < 1 else math.inf
        return score * _SCALES.get(str(self.word), 1)

    def _compare(self, pairs: Pairs) -> Floats:
        sequences, texts, idf, word_scores = pairs.batch.analysis(self._prepared)
        aggregate, scores = AGGREGATES[self.aggregate], np.zeros(len(pairs))
        aggregate.limit.check(self, "distinct words", *pairs.take(texts.lengths))
        bounds, offsets = texts.bounds.tolist(), sequences.offsets.tolist()

        def side(text: int) -> Side:
            entries = slice(bounds[text], bounds[text + 1])
            tokens = sequences.ids[offsets[text] : offsets[text + 1]]
            return Side(texts.keys[entries], texts.values[entries], idf[entries], tokens)

        for pair, blocks in tables(texts, sequences.size, pairs, word_scores):
            a, b = side(pairs.left[pair]), side(pairs.right[pair])
            if aggregate.uses_idf and self._weights is None:
                a, b = _idf_in_pair(a, b), _idf_in_pair(b, a)
            scores[pair] = aggregate.combine(a, b, blocks)
        return scores.clip(0, 1)

    def _prepared(self, batch: Batch) -> tuple[Sequences, Rows, Floats, WordScores]:
        sequences = self._words(batch)
        words, texts = sequences.vocabulary, distinct_words(sequences)
        idf = self._weights.of(words) if self._weights else np.ones(len(words))
        scores = self._word_scores(words)
        if self.with_spelling:
            scores = partial(_mean_of, scores, strings.spelling(words))
        return sequences, texts, idf[texts.keys], scores

    def _words(self, batch: Batch) -> Sequences:
        words = super()._words(batch)
        if self.pos == "number":
            numbers = [bool(quantities(word, self.language)) for word in words.vocabulary]
            return words.without(~np.array(numbers, bool))
        if self.pos:
            senses = wordnet().senses(list(map(str.lower, words.vocabulary)), self._kind)
            return words.without(senses.lengths == 0)
        return words

    @property
    def _kind(self) -> int | None:
        return _WORDNET_CLASSES.index(self.pos) if self.pos in _WORDNET_CLASSES else None

    def _word_scores(self, words: list[str]) -> WordScores:
        if isinstance(self.word, Measure):
            return strings.by_measure(words, self.word)
        if self.word in taxonomy.FORMULAS:
            return taxonomy.FORMULAS[self.word](words, self._kind, self.counts)
        if self.word in _BY_RELATIONS:
            return _BY_RELATIONS[self.word](words, self._kind)
        if self.word == "vectors":
            return distribution.vectors(words, self.vectors, self.language)
        if self.word == "thesaurus" and self.collection is None:
            return distribution.listed(words, lin_thesaurus())
        formula, gaps = _BY_NEIGHBOURS[self.word]
        neighbours = self._neighbours or _neighbours_in(self.collection, self._reading, gaps)
        return formula(words, neighbours)


def _checked_word(word: Any) -> str | Measure:
    if isinstance(word, str) and word in WORD_MEASURES:
        return word
    if isinstance(word, str) and "(" not in word and word not in registry.available():
        nearest = did_you_mean(word, [*WORD_MEASURES, *registry.available()])
        raise InputError(
            f"word must be a text measure or one of {', '.join(WORD_MEASURES)}, not {word!r}."
            + nearest
        )
    return registry.batch_measure(word)


def _mean_of(one: WordScores, other: WordScores, left: Indices, right: Indices) -> Floats:
    return (one(left, right) + other(left, right)) / 2


def _idf_in_pair(side: Side, other: Side) -> Side:
    theirs = set(other.words.tolist())
    idf = [1 if word in theirs else UNSHARED_IDF for word in side.words.tolist()]
    return side._replace(idf=np.array(idf))
