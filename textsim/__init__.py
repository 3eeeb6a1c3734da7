"""Text similarity by content, structure and style, behind one interface.

>>> import textsim
>>> textsim.measure("rouge-l").similarity("police kill the gunman", "police killed the gunman")
0.75
"""

from typing import TYPE_CHECKING

from .basics.exports import exports

if TYPE_CHECKING:
    from . import attribution as attribution, measures as measures
    from .alignment.align import align as align
    from .alignment.passage import (
        Passage as Passage,
        Passages as Passages,
        RewordedPassage as RewordedPassage,
    )
    from .basics.errors import InputError as InputError
    from .basics.version import __version__ as __version__
    from .combine.built_in import similarity as similarity
    from .combine.estimators import Combiner as Combiner, PairFeatures as PairFeatures
    from .combine.explanation import Explanation as Explanation
    from .combine.model import Model as Model
    from .evaluation.correlation import Estimate as Estimate
    from .files.documents.formats import read as read
    from .jobs.annotate.job import annotate as annotate
    from .jobs.attribute.flags import Flag as Flag
    from .jobs.attribute.job import attribute as attribute
    from .jobs.attribute.sentences import (
        Attribution as Attribution,
        Sentence as Sentence,
        SourceSentence as SourceSentence,
    )
    from .jobs.attribute.study.job import attribute_all as attribute_all
    from .jobs.attribute.study.result import StudiedArticle as StudiedArticle, Study as Study
    from .jobs.compare.job import compare as compare
    from .jobs.compare.result import Comparison as Comparison
    from .jobs.compile.job import compile_kernels as compile_kernels
    from .jobs.corpus_score.job import corpus_score as corpus_score, rank_systems as rank_systems
    from .jobs.corpus_score.result import CorpusScore as CorpusScore, Ranking as Ranking
    from .jobs.dedupe.job import dedupe as dedupe
    from .jobs.dedupe.result import Deduplication as Deduplication
    from .jobs.evaluate.job import evaluate as evaluate
    from .jobs.evaluate.result import Evaluation as Evaluation
    from .jobs.experiment.job import experiment as experiment
    from .jobs.experiment.result import Experiment as Experiment
    from .jobs.fit.job import fit as fit
    from .jobs.fit.result import Fit as Fit
    from .jobs.match.job import match as match
    from .jobs.match.result import Matching as Matching
    from .jobs.measures.checks import check_measure as check_measure
    from .jobs.scan.job import scan as scan
    from .jobs.scan.result import (
        DocumentPair as DocumentPair,
        RewordedPair as RewordedPair,
        Scan as Scan,
    )
    from .jobs.score.frames import score_frame as score_frame
    from .jobs.score.job import score_file as score_file
    from .jobs.search.job import search as search
    from .jobs.search.result import SearchResult as SearchResult
    from .measures.base import Measure as Measure, TextSimilarityMeasure as TextSimilarityMeasure
    from .measures.embedding import Embedding as Embedding
    from .measures.meaning.reader.changes import Change as Change
    from .measures.meaning.word_pieces import WordMatch as WordMatch
    from .measures.registry import available as available, measure as measure, register as register
    from .measures.vector import VectorMeasure as VectorMeasure
    from .resources.downloads import fetch as fetch
    from .scoring.rows import score as score
    from .searching.all_pairs import matrix as matrix, pairs_above as pairs_above, top_k as top_k
    from .searching.index.index import Hit as Hit, Index as Index
    from .searching.vectors import embed as embed
    from .storage.loading import load as load
    from .text.text import Text as Text

__all__, __dir__, __getattr__ = exports(__name__)
