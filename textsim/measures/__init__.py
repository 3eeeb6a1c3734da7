"""The built-in measures, as classes. `textsim.measure` makes them from their names."""

from importlib import import_module
from typing import TYPE_CHECKING

from .content.best_sentence import BestSentence
from .content.bm25 import BM25
from .content.claims import Negation, Numbers
from .content.edits import LCS, DamerauLevenshtein, Jaro, JaroWinkler, Levenshtein
from .content.error_rates import TER, WER
from .content.ngrams import NGramContainment, NGramCosine, NGramDice, NGramJaccard, NGramOverlap
from .content.normalized import Normalized
from .content.profiles import CharNGrams, Keselj, TfIdf
from .content.ratios import PartialRatio, TokenSetRatio, TokenSortRatio
from .content.rouge import Rouge1, Rouge2, RougeL, RougeLsum, RougeN
from .content.substrings import Exact, GreedyStringTiling, LongestSubstring, MongeElkan
from .content.translation import Bleu, ChrF
from .content.weighted import WeightedOverlap
from .structure.stopwords import StopwordNGrams
from .structure.tags import PosNGrams
from .structure.word_pairs import WordPairDistance, WordPairOrder
from .style.diversity import MTLD, TypeTokenRatio
from .style.function_words import FunctionWords
from .style.lengths import SentenceCount, SentenceLength, WordCount, WordLength

if TYPE_CHECKING:
    from .meaning import *  # noqa: F403
else:

    def __getattr__(name: str) -> type:
        """The measures of meaning would add a third to the time that `import textsim` takes."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.meaning"), name)


def __dir__() -> list[str]:
    return __all__


__all__ = [  # noqa: F405
    "BM25",
    "ESA",
    "LCS",
    "LSA",
    "MTLD",
    "SBERT",
    "TER",
    "USE",
    "WER",
    "BERTScore",
    "BackTranslated",
    "BestSentence",
    "Bleu",
    "CharNGrams",
    "ChrF",
    "Compositional",
    "CrossEncoder",
    "DamerauLevenshtein",
    "Entailment",
    "Exact",
    "FunctionWords",
    "GreedyStringTiling",
    "Ho",
    "IslamInkpen",
    "IslamTrigrams",
    "Jaro",
    "JaroWinkler",
    "Keselj",
    "Levenshtein",
    "Li",
    "LongestSubstring",
    "MeanVector",
    "Meteor",
    "Mihalcea",
    "MongeElkan",
    "NGramContainment",
    "NGramCosine",
    "NGramDice",
    "NGramJaccard",
    "NGramOverlap",
    "Negation",
    "Normalized",
    "Numbers",
    "PartialRatio",
    "PosNGrams",
    "RandomWalk",
    "Rouge1",
    "Rouge2",
    "RougeL",
    "RougeLsum",
    "RougeN",
    "SentenceCount",
    "SentenceLength",
    "StaticEmbedding",
    "StopwordNGrams",
    "Substituted",
    "TfIdf",
    "TokenMongeElkan",
    "TokenSetRatio",
    "TokenSortRatio",
    "Tsatsaronis",
    "TypeTokenRatio",
    "WeightedOverlap",
    "WordAlignment",
    "WordCount",
    "WordLength",
    "WordMovers",
    "WordNetProjection",
    "WordPairDistance",
    "WordPairOrder",
]
