"""From what a caller gives to measures, a model, a corpus and a table."""

import logging
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from ..basics.errors import InputError
from ..basics.paths import PathLike, as_path, is_path
from ..basics.validation import argument, did_you_mean
from ..combine.combination import Combination
from ..combine.features import Measures, corpus_of, fitted, named
from ..combine.persistence import model_file
from ..files.corpus import read_corpus
from ..files.named_texts import Choice, NamedTexts, read_both, read_named
from ..files.tables.in_memory import table_of, with_column
from ..files.tables.layout import PairOptions, TableOptions
from ..files.tables.reading import is_table, read_table
from ..files.tables.table import Table
from ..measures.base import Measure
from ..measures.registry import MeasureLike
from ..text.inputs import many_texts

# From every dimension, with no download, and with few enough kernels to compile quickly.
DEFAULT_SPECS = (
    "rouge-1",
    "rouge-l",
    "tfidf",
    "char-ngrams",
    "ngram-containment",
    "greedy-string-tiling(unit=word)",
    "numbers",
    "negation",
    "stopword-ngrams",
    "word-pair-order",
    "word-pair-distance",
    "function-words",
    "mtld",
    "sentence-length",
    "word-length",
)

# More for a learner to choose from: both directions, and several lengths of n-gram.
CANDIDATE_SPECS = (
    *DEFAULT_SPECS,
    "static-embedding",
    "word-alignment(score=precision, saturation=0.8)",
    "word-alignment(score=recall, saturation=0.8)",
    "levenshtein",
    "lcs",
    "longest-substring",
    "chrf",
    "bleu",
    "rouge-2",
    "rouge-1(unit=stem, score=precision)",
    "rouge-1(unit=stem, score=recall)",
    "ngram-containment(n=2)",
    "ngram-jaccard(n=6)",
    "tfidf(unit=stem)",
    "weighted-overlap(unit=stem)",
    "weighted-overlap(unit=subword)",
    "stopword-ngrams(n=6)",
    "ttr",
    "word-count",
    "sentence-count",
)

GivenMeasures = MeasureLike | Iterable[MeasureLike] | Mapping[str, MeasureLike] | None
GivenCorpus = PathLike | Iterable[str] | None
GivenModel = PathLike | Measure | None

_VALUE = re.compile(r"""=\s*(?:"([^"]*)"|'([^']*)'|([^\s,()]+))""")
_log = logging.getLogger(__name__)


def one_score(measure: MeasureLike | None, model: GivenModel, default: str) -> MeasureLike:
    if measure is not None and model is not None:
        raise InputError("Only one score can be used. Give either a measure or a model, not both.")
    return chosen_model(model)[1] if model is not None else measure or default


def named_texts(given: Any, choice: Choice, options: TableOptions, name: str) -> NamedTexts:
    """From a path, a DataFrame or texts. Rows in memory are numbered from 0."""
    if is_path(given):
        return read_named(as_path(given), choice, options)
    if hasattr(given, "columns"):
        named = NamedTexts.of_table(table_of(given, options), choice)
        return named._replace(names=range(len(named.texts))) if named.are_numbered else named
    return NamedTexts.of_lines(many_texts(given, name, "nan").texts, 0)


def both_named(
    a: Any, b: Any, choices: tuple[Choice, Choice], options: TableOptions, names: tuple[str, str]
) -> tuple[NamedTexts, NamedTexts]:
    if is_path(a) and is_path(b):
        return read_both(as_path(a), as_path(b), *choices, options)
    return named_texts(a, choices[0], options, names[0]), named_texts(
        b, choices[1], options, names[1]
    )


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
    texts = read_corpus(as_path(corpus)) if is_path(corpus) else listed(corpus)
    return {name: measure.with_corpus(texts) for name, measure in measures.items()}


def chosen_model(given: PathLike | Measure) -> tuple[str, Combination]:
    """With the name that it goes by."""
    if not is_path(given):
        if isinstance(given, Measure) and (combination := Combination.behind(given)):
            return "model", combination
        raise TypeError(f"model must be a file, a Model or a fitted Combiner, not {given!r:.60}.")
    if given == "built-in":
        return "built-in", model_file.built_in()
    if not os.path.exists(as_path(given)):
        raise InputError(
            f"{given}: No such file.{did_you_mean(given, ['built-in'])} Give a file from `textsim "
            "fit`, or the word built-in."
        )
    return os.fspath(given), model_file.load(as_path(given))


def files_named(measures: GivenMeasures, *others: object) -> list[Path]:
    """What may be read: these paths, and any value in a spec, such as a file of vectors."""
    specs = [*measures, *measures.values()] if isinstance(measures, Mapping) else listed(measures)
    values = map("".join, _VALUE.findall(" ".join(map(str, specs))))
    return [as_path(name) for name in [*values, *others] if is_path(name) and name]


def labelled_table(
    pairs: Any, label: Any, options: PairOptions, **keys: Any
) -> tuple[Table, str, list[str | None]]:
    """With the names of its column of labels and of the `keys`. One given as values is added."""
    table = read_table(as_path(pairs), options) if is_path(pairs) else table_of(pairs, options)
    names: list[str | None] = []
    for role, given in {"label": label, **keys}.items():
        if not isinstance(given, str | int) and (given is not None or role == "label"):
            table, given = with_column(table, role, given)
        names.append(None if given is None else str(given))
    return table, str(names[0]), names[1:]


def with_sampled_corpus(measures: Measures, texts: list[str]) -> Measures:
    return with_corpus(measures, texts, f"the first {len(texts):,} texts of the input")


def with_distinct_corpus(measures: Measures, a: list[str], b: list[str]) -> Measures:
    if not any(measure.needs_corpus for measure in measures.values()):
        return measures
    return fitted(measures, corpus_of(a, b) or [""])


def with_corpus(measures: Measures, texts: list[str], name: str) -> Measures:
    """For the measures that still need one."""
    if not texts:
        return measures
    say_corpus(measures, name)
    return fitted(measures, texts)


def say_corpus(measures: Measures, corpus: str) -> None:
    if needy := " and ".join(name for name, measure in measures.items() if measure.needs_corpus):
        _log.info(
            "The corpus for %s is %s. Use %s to give another.", needy, corpus, argument("corpus")
        )
