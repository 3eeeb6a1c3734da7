"""All that the rest of textsim needs to know of a measure, besides its scores."""

from collections.abc import Callable, Mapping
from enum import IntEnum
from typing import Any, NamedTuple

from .. import kernels
from ..basics.arrays import Array, Floats, Indices
from ..text.batch import Batch, Pairs
from ..text.units import Reading
from .pooling import Pooling
from .routes import Keys, Pieces, Tile, cosine_ceilings, equality_labels


class Cost(NamedTuple):
    """A pair's rough cost, which sizes chunks: `linear * (|a| + |b|) + quadratic * |a| * |b|`.

    Lengths are in characters, and the unit is the time to split one character into words.
    """

    linear: float = 1.0
    quadratic: float = 0.0


MATRIX_PRODUCT = Cost(linear=0.01)


class Parallel(IntEnum):
    """How a measure uses several cores. Of several measures, the greatest value decides."""

    THREADS = 0  # it releases the GIL, and so gets every core by default
    ON_REQUEST = 1  # threads if the caller asks: it holds the GIL, or has threads of its own
    PROCESSES = 2  # if the caller asks: it runs a user's code


class Indexed(NamedTuple):
    """A search goes through an inverted index of the texts' keys."""

    keys: Callable[[Batch], Keys]
    # The keys are the n-grams of these units, in the order of `counting.counted`. By them an index
    # that is kept knows the keys of a later batch.
    reading: Reading | None = None
    orders: tuple[int, int] = (1, 1)


class Bounded(NamedTuple):
    """A search scores only the pairs whose ceilings could reach its result."""

    # What no score of a tile exceeds; but any value below the floor will do for such a score.
    ceilings: Callable[[Tile, float], Floats]
    cost: Cost
    exact: bool = False  # whether the ceilings are the scores themselves


class Embedded(NamedTuple):
    """No score exceeds the cosine of the texts' vectors, unless the texts are equal."""

    vectors: Callable[[Batch], Any]  # of unit length, a row for each text; an array or a CSR matrix
    equal: Reading | None = None  # as `equality_labels` takes it
    # Where vectors are costly, a kept index hands them to a new batch, with a note for each text.
    restore: Callable[[Batch, Any, list[str]], None] | None = None
    notes: Callable[[Batch], list[str]] | None = None
    edition: int = 0  # raise it when the vectors change, so that a kept index makes them again

    def ceilings(self, tile: Tile, floor: float) -> Floats:
        vectors = tile.batch.analysis(self.vectors)
        cosines = cosine_ceilings(vectors[tile.rows], vectors[tile.columns])
        return tile.with_ones(cosines, equality_labels(tile.batch, self.equal))


class Mixed(NamedTuple):
    """The score rises with the best score by words, and with the best cosine, of b's `Pieces`."""

    words: Indexed
    scores: Callable[[Pairs], Floats]  # by the words; equal texts get no more than others would
    vectors: Callable[[Batch], Array]  # of unit length
    weight: float  # as `kernels.mixing` takes it

    def ceilings(
        self,
        words: Callable[[slice], Floats],
        asked: Array,
        vectors: Array,
        pieces: Pieces,
        texts: slice,
        drift: float = 1.0,
    ) -> Floats:
        """Of a tile. `words` scores its rows against pieces, maybe `drift` times too low."""
        passages, bounds = pieces.of_texts(texts), pieces.bounds[texts.start : texts.stop + 1]
        wholes, parts = ((words(own), asked @ vectors[own].T) for own in (texts, passages))
        kernels.mixing.ceilings(*wholes, *parts, bounds - bounds[0], self.weight, drift)
        return wholes[0]


class Following(NamedTuple):
    """How a measure's statistics follow a changing corpus, so that an index need not learn anew."""

    changed: Callable[[Batch, Indices], Any]  # the measure, with each text added (1) or gone (-1)
    # Given the measure that this one changed from: the greatest factor by which a score differs if
    # only its text b, which is in both corpora, has the earlier weights.
    drift: Callable[[Any], float]


class Traits(NamedTuple):
    cost: Cost = Cost()
    parallel: Parallel = Parallel.THREADS
    depth: int = 0  # the longest n-gram that it counts: the deepest measure's count serves the rest
    route: Indexed | Bounded | Embedded | Mixed | None = None  # with none, all pairs are scored
    following: Following | None = None
    # An analysis with a result for each text, which is worth sharing out among machines.
    encode: Callable[[Batch], list[Any]] | None = None
    # Gives a measure with the same scores on this one batch, and with a route of its own.
    specialise: Callable[[Batch], Any] | None = None
    # A change to each text, and the measure that then scores them. A search takes its route.
    rewriting: tuple[Callable[[str], str], Any] | None = None
    pooling: Pooling | None = None  # without one, a corpus gets the mean of its best references
    inner: Mapping[str, Any] = {}  # the measures that it runs, by parameter
    resources: tuple[object, ...] = ()  # the names and paths of what it may read
    local: tuple[str, ...] = ()  # parameters that no score depends on, and that are not saved
    unsaveable: str = ""  # why no model file may hold it

    @classmethod
    def running(cls, inner: Mapping[str, Any]) -> "Traits":
        """Of a measure that runs these others."""
        each: list[Traits] = [measure.__textsim_traits__() for measure in inner.values()]
        return cls(
            Cost(*map(max, zip(*(traits.cost for traits in each), strict=True))),
            max(traits.parallel for traits in each),
            max(traits.depth for traits in each),
            inner=inner,
        )
