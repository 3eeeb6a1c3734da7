"""From what a caller gives to measures, a model, a corpus and a table."""

import logging
import os
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np

from ..basics.errors import InputError
from ..basics.paths import PathLike, as_path, is_path
from ..basics.validation import argument, did_you_mean
from ..combine.built_in import BuiltInModel
from ..combine.combination import Combination
from ..combine.features import Measures, named
from ..combine.persistence import model_file
from ..files.corpus import read_corpus
from ..files.named_texts import Choice, NamedTexts, read_both, read_named
from ..files.tables.in_memory import table_of, with_column
from ..files.tables.layout import Layout, PairOptions, TableOptions
from ..files.tables.reading import is_table
from ..files.tables.table import Table
from ..measures.base import Measure
from ..measures.embedding import RowVectors
from ..measures.registry import MeasureLike
from ..text.inputs import is_frame, many_texts

# From every dimension, with no download, and with few enough kernels to compile quickly.
_OF_THE_SURFACE = (
    *("rouge-1", "rouge-l", "tfidf", "char-ngrams", "ngram-containment"),
    *("greedy-string-tiling(unit=word)", "numbers", "negation"),
    *("stopword-ngrams", "word-pair-order", "word-pair-distance"),
    *("function-words", "mtld", "sentence-length", "word-length"),
)
COMPARED_SPECS = ("static-embedding", "word-alignment", *_OF_THE_SURFACE)
DEFAULT_SPECS = ("built-in", *COMPARED_SPECS)  # `compare` shows the model apart

# More for a learner to choose from: both directions, and several lengths of n-gram.
CANDIDATE_SPECS = (
    *_OF_THE_SURFACE,
    *("static-embedding", "reader"),
    *(f"word-alignment(score={side}, saturation=0.8)" for side in ("precision", "recall")),
    *("levenshtein", "lcs", "longest-substring", "chrf", "bleu(tokenizer=None)", "rouge-2"),
    *(f"rouge-1(unit=stem, score={side})" for side in ("precision", "recall")),
    *("ngram-containment(n=2)", "ngram-jaccard(n=6)", "tfidf(unit=stem)"),
    *("weighted-overlap(unit=stem)", "weighted-overlap(unit=subword)"),
    *("stopword-ngrams(n=6)", "ttr", "word-count", "sentence-count"),
)

GivenMeasures = MeasureLike | Iterable[MeasureLike] | Mapping[str, MeasureLike] | None
GivenCorpus = PathLike | Iterable[str] | None
GivenModel = PathLike | Measure | None

_log = logging.getLogger(__name__)


def one_measure(
    measure: MeasureLike | None, model: GivenModel, corpus: GivenCorpus, default: str | None = None
) -> Measures:
    """By its name. It is empty if there is no measure, no model and no default."""
    if model is None:
        return chosen_measures(default if measure is None else [measure], corpus, ())
    if measure is not None:
        raise InputError("Only one score can be used. Give either a measure or a model, not both.")
    return {"the model": chosen_model(model)[1]}


def given_vectors(vectors: Any, sides: Sequence[Iterable[NamedTexts]]) -> RowVectors:
    """Of the rows of all sides in turn: from a column of their tables, or from an array."""
    if not isinstance(vectors, str) and len(sides) > 1:
        raise InputError(
            "One array cannot serve two lists of texts. Name a column of both tables, or give the "
            "vectors to a textsim.Index."
        )
    parts = chain.from_iterable(sides)
    if not isinstance(vectors, str):
        return RowVectors.of(vectors, sum(len(part.texts) for part in parts))
    rows = [row for part in parts for row in part.vectors(vectors)]
    blank = np.zeros_like(next((row for row in rows if row is not None), [0]))
    return RowVectors.of([blank if row is None else row for row in rows], len(rows))


def named_texts(given: Any, choice: Choice, options: Layout, name: str) -> NamedTexts:
    """From a path, a DataFrame or texts. Rows in memory are numbered from 0."""
    if is_path(given):
        return read_named(as_path(given), choice, options)
    if is_frame(given):
        named = NamedTexts.of_table(table_of(given, options), choice)
        return named._replace(names=range(len(named.texts))) if named.are_numbered else named
    return NamedTexts.of_lines(many_texts(given, name, "nan").texts, 0)


def both_named(
    a: Any, b: Any, choices: tuple[Choice, Choice], options: TableOptions, names: tuple[str, str]
) -> tuple[NamedTexts, NamedTexts]:
    if is_path(a) and is_path(b):
        return read_both(as_path(a), as_path(b), *choices, options)
    first = named_texts(a, choices[0], options, names[0])
    return first, named_texts(b, choices[1], options, names[1])


def columns_of(given: Any, own: object, inherited: object) -> tuple[str, ...]:
    """The columns of the other side go for a table, but not for a file with a text a line."""
    is_lines = is_path(given) and not is_table(as_path(given)) and os.fspath(given) != "-"
    return tuple(listed(own) or ([] if is_lines else listed(inherited)))


def for_both(given: str | Iterable[str] | None, name: str) -> tuple[str | None, str | None]:
    """A column of two tables: one name for both, or a name for each."""
    names = listed(given) or [None]
    if len(names) > 2:
        raise InputError(f"Give {argument(name)} one column for both tables, or one for each.")
    return names[0], names[-1]


def listed(given: Any) -> list[Any]:
    """None, one thing, or several."""
    several = isinstance(given, Iterable) and not isinstance(given, str)
    return list(given) if several else [] if given is None else [given]


def chosen_measures(
    given: GivenMeasures, corpus: GivenCorpus, by_default: Sequence[str]
) -> Measures:
    """By their specs as they were typed."""
    if not isinstance(given, Mapping):
        given = listed(given) or list(by_default)
        given = [m for n, m in enumerate(given) if not isinstance(m, str) or m not in given[:n]]
    try:
        measures = named(given) if given else {}
    except (TypeError, ValueError) as error:  # a wrong parameter, also of a plugin
        raise InputError(str(error)) from error
    if corpus is None:
        return measures
    texts = read_corpus(corpus) if is_path(corpus) or is_frame(corpus) else listed(corpus)
    return {name: measure.with_corpus(texts) for name, measure in measures.items()}


def chosen_model(given: PathLike | Measure) -> tuple[str, Combination]:
    """With the name that it goes by."""
    given = BuiltInModel() if given == "built-in" else given
    if not is_path(given):
        if isinstance(given, Measure) and (combination := Combination.behind(given)):
            return "built-in" if isinstance(given, BuiltInModel) else "model", combination
        raise TypeError(f"model must be a file, a Model or a fitted Combiner, not {given!r:.60}.")
    if not os.path.exists(as_path(given)):
        raise InputError(
            f"{given}: No such file.{did_you_mean(given, ['built-in'])} Give a file from `textsim "
            "fit`, or the word built-in."
        )
    return os.fspath(given), model_file.load(as_path(given))


def labelled_table(
    pairs: Any, label: Any, options: PairOptions, **keys: Any
) -> tuple[Table, str, list[str | None]]:
    """With the names of its column of labels and of the `keys`. One given as values is added."""
    table = table_of(pairs, options)
    names: list[str | None] = []
    for role, given in {"label": label, **keys}.items():
        if not isinstance(given, str | int) and (given is not None or role == "label"):
            table, given = with_column(table, role, given)
        names.append(None if given is None else str(given))
    return table, str(names[0]), names[1:]


def say_corpus(measures: Measures, corpus: str) -> None:
    if needy := " and ".join(name for name, measure in measures.items() if measure.needs_corpus):
        _log.info(
            "The corpus for %s is %s. Use %s to give another.", needy, corpus, argument("corpus")
        )
