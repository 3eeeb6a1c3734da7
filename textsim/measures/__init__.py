"""The built-in measures, as classes. `textsim.measure` makes them from their names."""

from typing import TYPE_CHECKING

from ..basics.exports import exports
from .content.best_sentence import BestSentence as BestSentence
from .content.bm25 import BM25 as BM25
from .content.by_value.measure import ByValue as ByValue
from .content.edits import (
    LCS as LCS,
    DamerauLevenshtein as DamerauLevenshtein,
    Jaro as Jaro,
    JaroWinkler as JaroWinkler,
    Levenshtein as Levenshtein,
)
from .content.error_rates import CER as CER, TER as TER, WER as WER
from .content.facts import Negation as Negation, Numbers as Numbers
from .content.ngrams import (
    NGramContainment as NGramContainment,
    NGramCosine as NGramCosine,
    NGramDice as NGramDice,
    NGramJaccard as NGramJaccard,
    NGramOverlap as NGramOverlap,
)
from .content.normalized import Normalized as Normalized
from .content.profiles import CharNGrams as CharNGrams, Keselj as Keselj, TfIdf as TfIdf
from .content.ratios import (
    PartialRatio as PartialRatio,
    TokenSetRatio as TokenSetRatio,
    TokenSortRatio as TokenSortRatio,
)
from .content.rouge import (
    Rouge1 as Rouge1,
    Rouge2 as Rouge2,
    RougeL as RougeL,
    RougeLsum as RougeLsum,
    RougeN as RougeN,
)
from .content.substrings import (
    Exact as Exact,
    GreedyStringTiling as GreedyStringTiling,
    LongestSubstring as LongestSubstring,
    MongeElkan as MongeElkan,
)
from .content.translation import Bleu as Bleu, ChrF as ChrF, ChrFPlusPlus as ChrFPlusPlus
from .content.weighted import WeightedOverlap as WeightedOverlap
from .structure.stopwords import StopwordNGrams as StopwordNGrams
from .structure.tags import PosNGrams as PosNGrams
from .structure.word_pairs import (
    WordPairDistance as WordPairDistance,
    WordPairOrder as WordPairOrder,
)
from .style.diversity import MTLD as MTLD, TypeTokenRatio as TypeTokenRatio
from .style.function_words import FunctionWords as FunctionWords
from .style.lengths import (
    SentenceCount as SentenceCount,
    SentenceLength as SentenceLength,
    WordCount as WordCount,
    WordLength as WordLength,
)

if TYPE_CHECKING:  # these would add a third to the time that the first measure takes
    from .meaning.answers.measure import AnswerMatch as AnswerMatch
    from .meaning.back_translation import BackTranslated as BackTranslated
    from .meaning.compositional import Compositional as Compositional
    from .meaning.encoders import (
        SBERT as SBERT,
        USE as USE,
        BERTScore as BERTScore,
        CrossEncoder as CrossEncoder,
        Entailment as Entailment,
    )
    from .meaning.hybrid import Hybrid as Hybrid
    from .meaning.meteor import Meteor as Meteor
    from .meaning.presets import (
        Ho as Ho,
        IslamInkpen as IslamInkpen,
        IslamTrigrams as IslamTrigrams,
        Li as Li,
        Mihalcea as Mihalcea,
        TokenMongeElkan as TokenMongeElkan,
        Tsatsaronis as Tsatsaronis,
    )
    from .meaning.reader.measure import Reader as Reader
    from .meaning.spaces import (
        ESA as ESA,
        LSA as LSA,
        RandomWalk as RandomWalk,
        WordNetProjection as WordNetProjection,
    )
    from .meaning.substitution import Substituted as Substituted
    from .meaning.vectors import MeanVector as MeanVector, WordMovers as WordMovers
    from .meaning.word_pieces import (
        StaticEmbedding as StaticEmbedding,
        WordAlignment as WordAlignment,
    )

__all__, __dir__, __getattr__ = exports(__name__)
