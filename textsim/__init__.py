"""Text similarity by content, structure and style, behind one interface.

>>> import textsim
>>> textsim.measure("rouge-l").similarity("police kill the gunman", "police killed the gunman")
0.75
"""

from importlib import import_module
from typing import TYPE_CHECKING

from . import measures
from .checks import check_measure
from .errors import InputError
from .loading import load, read, similarity
from .measures.base import Measure, TextSimilarityMeasure
from .measures.registry import available, measure, register
from .measures.vector import VectorMeasure
from .scoring.rows import score
from .scoring.search.all_pairs import matrix, pairs_above, top_k
from .text.text import Text
from .version import __version__ as __version__

if TYPE_CHECKING:
    from . import attribution
    from .attribution import attribute
    from .attribution.flags import Flag
    from .attribution.sentences import Attribution, Match, Sentence
    from .combine.estimators import Combiner, PairFeatures
    from .combine.explanation import Explanation
    from .combine.model import Model
    from .evaluation.correlation import Estimate
    from .measures.meaning.word_pieces import WordMatch
    from .resources.downloads import fetch
    from .retrieval.index import Index
    from .reuse.alignment import align
    from .reuse.passage import Passage, Passages, RewordedPassage
    from .scoring.frames import score_frame
    from .workflows.annotate import annotate
    from .workflows.compare import Comparison, compare
    from .workflows.compile_kernels import compile_kernels
    from .workflows.corpus_score import CorpusScore, Ranking, corpus_score, rank_systems
    from .workflows.dedupe import Deduplication, dedupe
    from .workflows.evaluate import Evaluation, evaluate
    from .workflows.experiment import Experiment, experiment
    from .workflows.fit import Fit, fit
    from .workflows.match import Matching, match
    from .workflows.scan import DocumentPair, RewordedPair, Scan, scan
    from .workflows.score_file import score_file
    from .workflows.search import SearchResult, search
    from .workflows.study import StudiedArticle, Study, attribute_all
else:
    # These would slow `import textsim`; some import scikit-learn, which takes seconds.
    _LATE = {
        ".attribution": "attribute",
        ".attribution.flags": "Flag",
        ".attribution.sentences": "Attribution Match Sentence",
        ".combine.estimators": "Combiner PairFeatures",
        ".combine.explanation": "Explanation",
        ".combine.model": "Model",
        ".evaluation.correlation": "Estimate",
        ".measures.meaning.word_pieces": "WordMatch",
        ".resources.downloads": "fetch",
        ".retrieval.index": "Index",
        ".reuse.alignment": "align",
        ".reuse.passage": "Passage Passages RewordedPassage",
        ".scoring.frames": "score_frame",
        ".workflows.annotate": "annotate",
        ".workflows.compare": "Comparison compare",
        ".workflows.compile_kernels": "compile_kernels",
        ".workflows.corpus_score": "CorpusScore Ranking corpus_score rank_systems",
        ".workflows.dedupe": "Deduplication dedupe",
        ".workflows.evaluate": "Evaluation evaluate",
        ".workflows.experiment": "Experiment experiment",
        ".workflows.fit": "Fit fit",
        ".workflows.match": "Matching match",
        ".workflows.scan": "DocumentPair RewordedPair Scan scan",
        ".workflows.score_file": "score_file",
        ".workflows.search": "SearchResult search",
        ".workflows.study": "StudiedArticle Study attribute_all",
    }

    def __getattr__(name: str) -> object:
        if name == "attribution":
            return import_module(".attribution", __name__)
        for module, names in _LATE.items():
            if name in names.split():
                return getattr(import_module(module, __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


__all__ = [
    "Attribution",
    "Combiner",
    "Comparison",
    "CorpusScore",
    "Deduplication",
    "DocumentPair",
    "Estimate",
    "Evaluation",
    "Experiment",
    "Explanation",
    "Fit",
    "Flag",
    "Index",
    "InputError",
    "Match",
    "Matching",
    "Measure",
    "Model",
    "PairFeatures",
    "Passage",
    "Passages",
    "Ranking",
    "RewordedPair",
    "RewordedPassage",
    "Scan",
    "SearchResult",
    "Sentence",
    "StudiedArticle",
    "Study",
    "Text",
    "TextSimilarityMeasure",
    "VectorMeasure",
    "WordMatch",
    "align",
    "annotate",
    "attribute",
    "attribute_all",
    "attribution",
    "available",
    "check_measure",
    "compare",
    "compile_kernels",
    "corpus_score",
    "dedupe",
    "evaluate",
    "experiment",
    "fetch",
    "fit",
    "load",
    "match",
    "matrix",
    "measure",
    "measures",
    "pairs_above",
    "rank_systems",
    "read",
    "register",
    "scan",
    "score",
    "score_file",
    "score_frame",
    "search",
    "similarity",
    "top_k",
]
