"""Any measure, blind to case, accents, punctuation and spaces."""

from dataclasses import field

from ...basics.arrays import Floats
from ...basics.validation import check_flag
from ...text.batch import Batch, Pairs
from ...text.inputs import TextLike
from ...text.normalizing import Ignored, Normalizer
from ..base import score_pairs
from ..registry import MeasureLike, built_in
from ..traits import Traits
from ..wrapper import Wrapper


@built_in("normalized", symmetric=True)
class Normalized(Wrapper):
    """Applies another measure, ignoring case, accents and punctuation. Made for names and codes.

    Formula: `measure` on the changed texts. Set `case`, `accents` or `punctuation` to False to keep
    that feature. `spaces=True` takes the spaces out too, which suits measures of characters;
    otherwise a run of them becomes one. Symbols such as + and $ stay, as do a point between digits
    and the # of "C#". A token list is read as a string.
    Cost: that of `measure`. A search uses the same method as it does for `measure`.
    Source: textsim's own.

    >>> Normalized().similarity("KX-TS108W", "kxts108w")
    1.0
    >>> Normalized(measure="token-sort-ratio").similarity("José Smith", "SMITH, Jose")
    1.0
    """

    measure: MeasureLike = field(default="char-ngrams", compare=False)
    case: bool = True
    accents: bool = True
    punctuation: bool = True
    spaces: bool = False
    _normalize: Normalizer = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        ignored = Ignored(self.case, self.accents, self.punctuation, self.spaces)
        for name, flag in zip(Ignored._fields, ignored, strict=True):
            check_flag(name, flag)
        self._set(_normalize=Normalizer(ignored), symmetric=self._inner.symmetric)

    def raw(self, a: TextLike, b: TextLike) -> float:
        return self._inner.raw(*self._inner_corpus(Pairs.of(a, b).batch))

    def __textsim_traits__(self) -> Traits:
        traits = Traits.running({"measure": self._inner})
        return traits._replace(rewriting=(self._normalize, self._inner))

    def __textsim_scores__(self, pairs: Pairs) -> Floats:
        batch = pairs.batch.analysis(self._normalized)
        return score_pairs(self._inner, Pairs(batch, pairs.left, pairs.right))

    def _normalized(self, batch: Batch) -> Batch:
        return Batch(self._inner_corpus(batch), tokenised=False)

    def _inner_corpus(self, corpus: Batch) -> list[str]:
        return list(map(self._normalize, corpus.texts))
