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
    from .jobs.attribute.result import (
        Attribution as Attribution,
        Match as Match,
        Sentence as Sentence,
    )
    from .jobs.attribute.study.job import (
        StudiedArticle as StudiedArticle,
        Study as Study,
        attribute_all as attribute_all,
    )
    from .jobs.compare.job import Comparison as Comparison, compare as compare
    from .jobs.compile.job import compile_kernels as compile_kernels
    from .jobs.corpus_score.job import (
        CorpusScore as CorpusScore,
        Ranking as Ranking,
        corpus_score as corpus_score,
        rank_systems as rank_systems,
    )
    from .jobs.dedupe.job import Deduplication as Deduplication, dedupe as dedupe
    from .jobs.evaluate.job import Evaluation as Evaluation, evaluate as evaluate
    from .jobs.experiment.job import Experiment as Experiment, experiment as experiment
    from .jobs.fit.job import Fit as Fit, fit as fit
    from .jobs.match.job import Matching as Matching, match as match
    from .jobs.measures.checks import check_measure as check_measure
    from .jobs.scan.job import (
        DocumentPair as DocumentPair,
        RewordedPair as RewordedPair,
        Scan as Scan,
        scan as scan,
    )
    from .jobs.score.frames import score_frame as score_frame
    from .jobs.score.job import score_file as score_file
    from .jobs.search.job import SearchResult as SearchResult, search as search
    from .measures.base import Measure as Measure, TextSimilarityMeasure as TextSimilarityMeasure
    from .measures.meaning.word_pieces import WordMatch as WordMatch
    from .measures.registry import available as available, measure as measure, register as register
    from .measures.vector import VectorMeasure as VectorMeasure
    from .resources.downloads import fetch as fetch
    from .scoring.rows import score as score
    from .searching.all_pairs import matrix as matrix, pairs_above as pairs_above, top_k as top_k
    from .searching.index.index import Index as Index
    from .storage.loading import load as load
    from .text.text import Text as Text

__all__, __dir__, __getattr__ = exports(__name__)
