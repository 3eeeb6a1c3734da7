"""Measures of content that know what words mean. Each loads its resource on first use."""

from .back_translation import BackTranslated
from .compositional import Compositional
from .encoders import SBERT, USE, BERTScore, CrossEncoder, Entailment
from .meteor import Meteor
from .presets import Ho, IslamInkpen, IslamTrigrams, Li, Mihalcea, TokenMongeElkan, Tsatsaronis
from .spaces import ESA, LSA, RandomWalk, WordNetProjection
from .substitution import Substituted
from .vectors import MeanVector, WordMovers
from .word_pieces import StaticEmbedding, WordAlignment

__all__ = [
    "ESA",
    "LSA",
    "SBERT",
    "USE",
    "BERTScore",
    "BackTranslated",
    "Compositional",
    "CrossEncoder",
    "Entailment",
    "Ho",
    "IslamInkpen",
    "IslamTrigrams",
    "Li",
    "MeanVector",
    "Meteor",
    "Mihalcea",
    "RandomWalk",
    "StaticEmbedding",
    "Substituted",
    "TokenMongeElkan",
    "Tsatsaronis",
    "WordAlignment",
    "WordMovers",
    "WordNetProjection",
]
