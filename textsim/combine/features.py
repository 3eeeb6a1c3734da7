"""From a user's measures and pairs to named columns of scores."""

from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any

from ..basics.errors import InputError
from ..files.tables.table import distinct_names
from ..measures.base import Measure
from ..measures.registry import MeasureLike, batch_measure
from ..scoring.corpus import learnt
from ..text.inputs import TextLike, check_unambiguous, is_frame, many_texts, rows_in

Measures = dict[str, Measure]  # by the name of its column
PairRows = Iterable[Sequence[TextLike]] | Any  # or a table of two columns

_PAIRS = "Pass a row (a, b) for each pair, as from list(zip(a_texts, b_texts))."


def named(measures: Iterable[MeasureLike] | Mapping[str, MeasureLike]) -> Measures:
    """A column is named by its key, by its spec as typed, or by its measure."""
    if isinstance(measures, str | Set) or not isinstance(measures, Iterable):
        raise TypeError(f'measures must be a list, such as ["rouge-l", "ttr"], not {measures!r}.')
    if isinstance(measures, Mapping):
        by_name = {str(name): batch_measure(given) for name, given in measures.items()}
    else:
        by_name = {}
        for given in measures:
            measure = batch_measure(given)
            name = given if isinstance(given, str) else str(measure)
            by_name[distinct_names([name], list(by_name))[0]] = measure
    if not by_name:
        raise InputError('The list of measures is empty. Pass at least one, such as "rouge-l".')
    return by_name


def sides(pairs: PairRows) -> tuple[list[str], list[str]]:
    """The a texts and the b texts, checked."""
    if is_frame(pairs):
        pairs = rows_in(pairs)
        if pairs and len(pairs[0]) != 2:
            raise InputError(
                f"The table has {len(pairs[0])} columns. Pass the two that hold the texts, as in "
                'table[["a", "b"]].'
            )
    if isinstance(pairs, str | bytes | Mapping | Set) or not isinstance(pairs, Iterable):
        raise TypeError(f"The pairs are of type {type(pairs).__name__}. {_PAIRS}")
    rows = pairs.tolist() if hasattr(pairs, "tolist") else list(pairs)
    for number, row in enumerate(rows):
        if isinstance(row, str | bytes | Mapping | Set) or not hasattr(row, "__len__"):
            raise TypeError(f"Row {number} is of type {type(row).__name__}, not a pair. {_PAIRS}")
        if len(row) != 2:
            raise InputError(f"Row {number} has {len(row):,} texts, not two. {_PAIRS}")
    a = many_texts([a for a, _ in rows], "The a column").texts
    b = many_texts([b for _, b in rows], "The b column").texts
    for x, y in zip(a, b, strict=True):
        check_unambiguous(x, y)
    return a, b


def corpus_of(a: Iterable[str], b: Iterable[str]) -> list[str]:
    """Each text once: a source with many rewrites must not make its words look common."""
    return list(dict.fromkeys([*a, *b]))


def fitted(measures: Measures, corpus: list[str]) -> Measures:
    return {name: learnt(measure, corpus) for name, measure in measures.items()}
