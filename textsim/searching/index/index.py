"""`textsim.Index`, and its file. docs/reference/model-file.md describes the file."""

import logging
import os
from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import islice
from pathlib import Path
from threading import Lock
from typing import IO, Any

import numpy as np

from ...basics.arrays import Floats, Indices, State, require
from ...basics.errors import InputError
from ...basics.validation import whole_number
from ...combine.persistence.model_file import read_measure, written_measure
from ...files.named_texts import NamedTexts
from ...files.tables.cells import as_json
from ...files.tables.json_records import from_json
from ...files.tables.table import distinct_names
from ...measures.base import Measure, traits_of
from ...measures.registry import MeasureLike
from ...measures.traits import Embedded
from ...scoring.execution.executor import Executor, Placement
from ...scoring.execution.progress import Progress, reporting
from ...storage import container
from ...storage.mapping import MappedFile, unchanged
from ...storage.strings import Strings, packed
from ...text.inputs import Column, Missing, TextLike, Tokenised, many_texts
from ..all_pairs import as_arrays, as_tuples, check_matches, checked_threshold
from ..cells import Cells
from ..grid import one_measure, unwrapped
from ..neighbours import Wanted
from ..repeats import Repeats
from .parts import Part, batch_of

KIND = "index"
# Raise it when texts get other keys or vectors than before. An older file is then indexed again.
ANALYSIS = 1

_log = logging.getLogger(__name__)


class Index:
    """Texts that are analysed once, and then searched as often as you like.

    It gives the same results as `textsim.top_k` and `textsim.pairs_above` with `index.measure`.
    Several threads may search it at once, also while another one adds to it.

    Args:
        measure: A spec or a measure. If it needs a corpus, `texts` is used as the corpus. Texts
            that are added later do not change the corpus statistics.
        texts: The texts to search in. They are numbered from 0.

    Examples:
        >>> index = Index("rouge-1", ["barn owl", "red hen"])
        >>> index.add(["red fox"])
        >>> index.top_k(["a red fox"], k=2)
        (array([[2, 1]]), array([[0.8, 0.4]]))
    """

    _parts: tuple[Part, ...]
    _lock: Lock
    _file: MappedFile | None  # which the parts' arrays may lie in

    def __init__(self, measure: MeasureLike, texts: Iterable[TextLike]) -> None:
        chosen, column = one_measure(measure), many_texts(texts, "texts")
        if chosen.needs_corpus:
            chosen = chosen.with_corpus(column.texts)
        self._start(chosen, (Part.of(chosen, column),) if column.texts else ())

    @property
    def measure(self) -> Measure:
        """The measure, with the corpus statistics that the index uses."""
        return self._measure

    def add(self, texts: Iterable[TextLike]) -> None:
        """Adds texts to the index. They are numbered after the texts that it already has."""
        column = many_texts(texts, "texts")
        if not column.texts:
            return
        last = Part.of(self._measure, column)
        with self._lock, unchanged(self._file):
            # Each part stays over twice the size of the next. So there are few, and a text is
            # indexed again only a few times.
            parts = list(self._parts)
            while parts and len(parts[-1].texts) <= 2 * len(last.texts):
                last = parts.pop().followed_by(last)
            self._parts = (*parts, last)

    def top_k(
        self,
        queries: Iterable[TextLike],
        k: int = 10,
        *,
        workers: int | None = None,
        progress: Progress = False,
        missing: Missing = "raise",
        client: Any = None,
    ) -> tuple[Indices, Floats]:
        """Finds the `k` closest texts for each query. See `textsim.top_k` for the details."""
        k, column = whole_number("k", k), many_texts(queries, "queries", missing)
        check_matches(len(column.texts), k, len(self))
        cells = closest(
            self, column, Wanted(k, 0.0), progress, {"workers": workers, "client": client}
        )
        return as_arrays(cells, len(column.texts), k)

    def pairs_above(
        self,
        queries: Iterable[TextLike],
        threshold: float = 0.8,
        *,
        workers: int | None = None,
        progress: Progress = False,
        missing: Missing = "raise",
        client: Any = None,
    ) -> list[tuple[int, int, float]]:
        """Finds every match that scores `threshold` or more. See `textsim.pairs_above`."""
        wanted = Wanted(0, checked_threshold(threshold))
        column = many_texts(queries, "queries", missing)
        return as_tuples(
            closest(self, column, wanted, progress, {"workers": workers, "client": client})
        )

    def save(self, path: str | os.PathLike[str]) -> None:
        """Saves the index for `textsim.load`. An old file is kept until the new one is complete."""
        with unchanged(self._file):
            container.save(path, KIND, self._written())

    def __len__(self) -> int:
        return sum(len(part.texts) for part in self._parts)

    def __getitem__(self, number: int) -> str:
        """Returns the text with this number."""
        rest = number  # -1 pads a short row of results, and must not give the last text
        for part in self._parts:
            if 0 <= rest < len(part.texts):
                return part.texts[rest]
            rest -= len(part.texts)
        raise IndexError(
            f"The index has {len(self):,} texts, numbered from 0, so there is no text {number}."
        )

    def __repr__(self) -> str:
        return f"<Index of {len(self):,} texts by {self._measure}>"

    def __getstate__(self) -> tuple[Any, ...]:
        with unchanged(self._file):
            return self._measure, self._parts, self._columns, self._records, self._file

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._start(*state)

    def _start(
        self,
        measure: Measure,
        parts: tuple[Part, ...],
        columns: Sequence[str] = (),
        records: Sequence[str] = (),
        file: MappedFile | None = None,
    ) -> None:
        self._file, self._measure, self._parts, self._lock = file, measure, parts, Lock()
        # For texts from files: each one's name and its cells in these columns, as a JSON list.
        self._columns, self._records = list(columns), records

    def _written(self) -> State:
        parts, texts = self._parts, []
        content = {"measure": written_measure(self._measure), "analysis": _analysis(self._measure)}
        if parts:
            whole = reduce(lambda later, part: part.followed_by(later), parts[::-1])
            texts, content["kept"] = list(whole.texts), whole.state()
        tokenised = [(n, text) for n, text in enumerate(texts) if isinstance(text, Tokenised)]
        if any(text.doc is not None for _, text in tokenised):
            raise InputError(
                "An index file cannot hold spaCy Docs. Index their strings or their tokens."
            )
        tokens = [[number, text.words] for number, text in tokenised]
        records = {"columns": self._columns, "records": packed(self._records)}
        return content | {"texts": packed(texts), "tokens": tokens, **records}


def _analysis(measure: Measure) -> int:
    """Both terms only ever rise, so a change to either gives a new sum."""
    route = traits_of(unwrapped(measure)[0]).route
    return ANALYSIS + (route.edition if isinstance(route, Embedded) else 0)


def write(index: Index, stream: IO[bytes]) -> None:
    with unchanged(index._file):
        container.write(stream, KIND, index._written())


def closest(
    index: Index, queries: Column, wanted: Wanted, progress: Progress, placement: Placement
) -> Cells:
    parts, present = index._parts, queries.present()
    rows = Repeats.among(present)
    inner, [distinct] = unwrapped(index.measure, rows.distinct(present))
    batch, executor = batch_of(distinct), Executor([inner], **placement, texts=[distinct])
    found, first = [], 0
    total = len(batch.texts) * sum(len(part.copies.starts) - 1 for part in parts)
    with unchanged(index._file), reporting(progress, total) as advance:
        for part in parts if total else ():
            found.append(part.search(inner, batch, wanted, executor, advance).moved(0, first))
            first += len(part.texts)
    cells = rows.of_rows(found[0] if len(found) == 1 else Cells.joined(found).best(wanted.k))
    if not queries.missing:
        return cells
    return cells._replace(
        rows=np.delete(np.arange(len(queries.texts)), queries.missing)[cells.rows]
    )


def name_texts(index: Index, named: NamedTexts) -> None:
    """Gives the index's last texts their names and cells."""
    before, earlier = len(index) - len(named.texts), named_texts(index)
    records = [*index._records, *(as_json([n]) for n in range(len(index._records), before))]
    header = distinct_names(named.header[column] for column in named.spare)
    index._columns += [column for column in header if column not in index._columns]
    names = named.names
    if named.are_numbered and before:  # as if the file went on from the earlier ones
        last = earlier.names[before - 1]
        names = [name + (last if type(last) is int else before) for name in names]
    if before and (
        again := set(map(str, names)).intersection(map(str, islice(earlier.names, before)))
    ):
        _log.warning("The index has the id %r already, and now has it twice.", min(again))
    for number, name in enumerate(names):
        cells = dict(zip(header, map(named.cells(number).__getitem__, named.spare), strict=True))
        records.append(as_json([name, *map(cells.get, index._columns)]))
    index._records = records


def named_texts(index: Index) -> NamedTexts:
    """A record is decoded only when it is asked for."""
    records, width = index._records, len(index._columns)

    def record(number: int) -> list[Any]:
        found: list[Any] = from_json(records[number]) if number < len(records) else [number]
        return found + [None] * (1 + width - len(found))

    names = _Computed(lambda n: record(n)[0], len(index))
    texts = _Computed(index.__getitem__, len(index))
    return NamedTexts(names, texts, list(index._columns), lambda n: record(n)[1:], range(width))


class _Computed(Sequence[Any]):
    def __init__(self, item: Any, length: int) -> None:
        self._item, self._length = item, length

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, number: Any) -> Any:
        return self._item(range(self._length)[number])


def load(path: Path) -> Index:
    return container.load(path, {KIND: read})


def held_in(path: Path) -> tuple[Sequence[str], list[str]]:
    """A file's texts and the names of its columns. Its measure need not be installed."""
    return container.load(
        path, {KIND: lambda content: (Strings.from_state(content["texts"]), content["columns"])}
    )


def read(content: State) -> Index:
    measure = read_measure(content["measure"])
    texts: Sequence[str] = Strings.from_state(content["texts"])
    if tokens := dict(content["tokens"]):
        texts = [
            Tokenised.from_tokens(tokens[n]) if n in tokens else t for n, t in enumerate(texts)
        ]
    records = Strings.from_state(content["records"])
    require(len(records) <= len(texts))
    index, is_current = Index.__new__(Index), content["analysis"] == _analysis(measure)
    parts = (Part.from_state(content["kept"], measure, texts),) if is_current and texts else ()
    file = content.get("file") if parts else None
    index._start(measure, parts, list(map(str, content["columns"])), records, file)
    if not is_current:
        _log.warning(
            "Another version of textsim made this index. Save it again, and it will open faster."
        )
        index.add(list(texts))
    return index
