"""Measures that make a vector of each text from those of its words, and take the cosine."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from ... import kernels
from ...basics.arrays import Floats, State
from ...basics.validation import check_flag, real_number, whole_number
from ...resources.collection import Collection, checked_collection
from ...resources.folders import LEXICONS
from ...resources.graphs import Links, checked_graph, link_graph
from ...resources.spaces import MOST_DIMENSIONS, Space, concept_space, latent_space
from ...resources.sparse import Rows, together
from ...resources.wordnet.database import wordnet
from ...text.batch import Batch, Pairs
from ...text.inputs import TextLike
from ...text.sequences import Sequences
from ..content.ngrams import cosine
from ..registry import built_in
from ..traits import Cost, Traits
from ..weighting import WeightingMeasure
from .reading import WordsMeasure
from .tables import distinct_words

_ALL_LINKS = "!@~#%=+;-*>^$&<\\"


@dataclass(frozen=True, kw_only=True)
class _SpaceMeasure(WordsMeasure):
    _cost = Cost(linear=2)

    def _look_up(self, words: list[str]) -> tuple[Rows, Floats, int]:
        """Each word's vector, empty if it is unknown, its weight, and the size of the space."""
        raise NotImplementedError

    def _damped(self, counts: Floats) -> Floats:
        return counts

    def _compare(self, pairs: Pairs) -> Floats:
        texts, words, size, squares = pairs.batch.analysis(self._vectors)
        products = kernels.sparse.sum_products(texts, words, size, pairs.left, pairs.right)
        return np.maximum(cosine(products, *pairs.take(np.maximum(squares, 0))), 0)

    def _vectors(self, batch: Batch) -> tuple[Rows, Rows, int, Floats]:
        """The texts' weighted words, the words' vectors, their size, and each text's square."""
        tokens = self._words(batch)
        words, weights, size = self._look_up(tokens.vocabulary)
        # An unknown word has an axis of its own, so it matches itself and nothing else.
        unknown = np.flatnonzero(words.lengths == 0)
        places = words.bounds[unknown]
        words = Rows(
            np.insert(words.keys, places, size + np.arange(len(unknown))),
            np.insert(words.values, places, 1),
            words.bounds + np.searchsorted(unknown, np.arange(len(words.bounds))),
        )
        texts, size = distinct_words(tokens), size + len(unknown)
        texts = texts.valued(self._damped(texts.values) * weights[texts.keys])
        each = np.arange(texts.height)
        return texts, words, size, kernels.sparse.sum_products(texts, words, size, each, each)


@built_in("esa")
class ESA(_SpaceMeasure):
    """Explicit semantic analysis: whether the two texts' words occur in the same documents.

    Formula: a word's vector has ln(1 + count) for each document of `collection`, and unit length. A
    text's vector is the sum of its words' vectors, and the score is the cosine. Words that DKPro
    Similarity drops count half: those in under five documents, those under three characters, and
    numbers. With `idf`, each word counts by its idf in the collection instead, as in the paper. By
    default the documents are WordNet's synsets, each made of its lemmas and its gloss.
    Cost: the number of documents that each word of a and b occurs in.
    Source: Gabrilovich and Markovitch (2007).

    >>> pages = {"Owl": "bird of the night", "Bat": "mammal of the night"}
    >>> round(ESA(collection=pages).similarity("night", "bird"), 3)
    0.707
    """

    collection: Collection = None
    idf: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        check_flag("idf", self.idf)
        self._set(collection=checked_collection(self.collection))

    def __textsim_traits__(self) -> Traits:
        return Traits(self._cost, resources=(self.collection, *LEXICONS))

    def _look_up(self, words: list[str]) -> tuple[Rows, Floats, int]:
        space = concept_space(self.collection, self._reading)
        vectors, idf = space.look_up(words)
        minor = np.array([len(word) < 3 or word[0].isdigit() for word in words], bool)
        weights = idf if self.idf else np.where(minor | (vectors.lengths < 5), 0.5, 1)
        return vectors, weights, space.size


@built_in("lsa")
class LSA(_SpaceMeasure):
    """Latent semantic analysis: the cosine in a low-dimensional space learnt from a corpus.

    Formula: a word has the weight ln(1 + count) (1 - H / ln(N + 1)), where H is its entropy over
    the N texts given to `with_corpus`. Texts are projected on the `dimensions` leading singular
    vectors of that corpus. The score is the cosine, or 0 if it is negative. Without a corpus, the
    two texts are the corpus, and nothing latent is found.
    Cost: `dimensions` (|a| + |b|), after one singular value decomposition.
    Source: Landauer, Foltz and Laham (1998).

    >>> corpus = ["owl wing", "bat wing", "ship harbour", "ferry harbour"]
    >>> round(LSA(dimensions=2).with_corpus(corpus).similarity("owl", "bat"), 3)
    1.0
    """

    dimensions: int = 300
    _space: Space | None = field(default=None, init=False, repr=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        self._set(dimensions=whole_number("dimensions", self.dimensions, 1, MOST_DIMENSIONS))

    def with_corpus(self, texts: Iterable[TextLike]) -> Self:
        space = latent_space(self._words(Batch.of_corpus(texts)), self.dimensions)
        return self._with(_space=space)

    def state(self) -> State:
        return {"latent-space": self._space.state()} if self._space else {}

    def with_state(self, state: State) -> Self:
        saved = state.get("latent-space")
        return self._with(_space=saved and Space.from_state(saved))

    @property
    def needs_corpus(self) -> bool:
        return self._space is None

    def _compare(self, pairs: Pairs) -> Floats:
        if self._space is not None:
            return super()._compare(pairs)
        both = zip(*pairs.sides(pairs.batch.texts), strict=True)
        return np.array([self.with_corpus([a, b]).similarity(a, b) for a, b in both])

    def _damped(self, counts: Floats) -> Floats:
        return np.log1p(counts)

    def _look_up(self, words: list[str]) -> tuple[Rows, Floats, int]:
        assert self._space is not None
        return *self._space.look_up(words), self._space.size


@dataclass(frozen=True, kw_only=True)
class _GraphMeasure(_SpaceMeasure, WeightingMeasure):
    def __textsim_traits__(self) -> Traits:
        return Traits(self._cost, resources=LEXICONS)

    def _word_weights(self, words: list[str]) -> Floats:
        return self._weights.of(words) if self._weights else np.ones(len(words))


@built_in("wordnet-projection")
class WordNetProjection(_GraphMeasure):
    """Whether the two texts' words fall under the same concepts in WordNet.

    Formula: a word's weight, 1 or its idf from `with_corpus`, is shared evenly among its senses,
    and each share is added to the sense and to all its hypernyms. The word itself has its whole
    weight too. The score is the cosine between the two texts' weights.
    Cost: |a| + |b|.
    Source: Kennedy and Szpakowicz (2008).

    >>> similarity = WordNetProjection().similarity
    >>> similarity("owl", "eagle") > similarity("owl", "ferry") > similarity("owl", "sadly") == 0
    True
    """

    def _look_up(self, words: list[str]) -> tuple[Rows, Floats, int]:
        net, each = wordnet(), np.arange(len(words))
        concepts = _shares(net.senses(words)).times(net.ancestors.valued(1))
        concepts = concepts.keeping(concepts.keys < net.size - 1)
        itself = Rows.listed(each, net.size + each, 1, len(words))
        return together([concepts, itself]), self._word_weights(words), net.size + len(words)


@built_in("random-walk")
class RandomWalk(_GraphMeasure):
    """Whether walks through a graph that start from the two texts' words visit the same nodes.

    Formula: a word's vector is the personalised PageRank of its senses, over all of WordNet's
    links, at unit length. A walk returns to its start with probability `restart`, and probability
    below `tolerance` per link is not passed on. A text is the sum of its words' vectors, times
    their idf if `with_corpus` gave one. The score is the cosine. With `graph`, a table of links or
    a list of (from, to) titles, a walk starts at the nodes whose titles the text has, as in
    WikiWalk.
    Cost: at most 1 / (`restart` `tolerance`) for each distinct word.
    Source: Ramage, Rafferty and Manning (2009); Yeh, Ramage, Manning, Agirre and Soroa (2009).

    >>> walk = RandomWalk(graph=[("Owl", "Night"), ("Bat", "Night")], restart=0.5)
    >>> round(walk.similarity("owl", "bat"), 3)  # each is (1/2 itself, 1/4 night)
    0.2
    """

    graph: Links | None = None
    restart: float = 0.15
    tolerance: float = 1e-4

    _cost = Cost(linear=20)

    def __post_init__(self) -> None:
        super().__post_init__()
        self._set(
            graph=None if self.graph is None else checked_graph(self.graph),
            restart=real_number("restart", self.restart, 0.01, 0.99),
            tolerance=real_number("tolerance", self.tolerance, 1e-12, 1),
        )

    def __textsim_traits__(self) -> Traits:
        return Traits(self._cost, resources=(self.graph, *LEXICONS))

    def _words(self, batch: Batch) -> Sequences:
        words = super()._words(batch)
        if self.graph is None:
            return words
        graph = link_graph(self.graph, self._reading)
        return Sequences.from_lists(list(map(graph.with_titles_joined, words.lists())))

    def _look_up(self, words: list[str]) -> tuple[Rows, Floats, int]:
        if self.graph is None:
            starts, links = _shares(wordnet().senses(words)), wordnet().links_both_ways(_ALL_LINKS)
        else:
            graph = link_graph(self.graph, self._reading)
            starts, links = _shares(graph.nodes_of(words)), graph.links
        visits = Rows(*kernels.sparse.walks(starts, links, self.restart, self.tolerance))
        return visits.to_unit_length(), self._word_weights(words), links.height


def _shares(senses: Rows) -> Rows:
    return senses.valued(1 / senses.lengths[senses.owners])
