"""`textsim.Index`"""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from numbers import Real
from pathlib import Path
from threading import Lock
from typing import IO, Any, NamedTuple

import numpy as np

from ...basics.arrays import Floats, Indices, State
from ...basics.errors import InputError
from ...basics.validation import check_flag, whole_number
from ...measures.base import Measure
from ...measures.embedding import Embedding, RowVectors
from ...measures.registry import MeasureLike
from ...scoring.execution.progress import Progress
from ...storage import container
from ...storage.mapping import unchanged
from ...text.inputs import Column, Missing, TextLike, many_texts, one_text
from ..all_pairs import as_arrays, as_tuples, check_matches, checked_threshold
from ..cells import Cells
from ..grid import one_measure, unwrapped
from ..neighbours import Wanted
from . import file
from .contents import Contents, Record
from .ids import Ids, checked_ids, is_id
from .queries import Queries

DEFAULT = "hybrid"


class Hit(NamedTuple):
    """A text that `Index.search` found.

    Attributes:
        id: The id that it was added with.
        score: Its score, from 0 to 1.
        text: The whole text.
        start: Where its best passage starts. That of a short text is the whole text.
        stop: Where that passage ends, so that it is `text[start:stop]`.
    """

    id: Any
    score: float
    text: str
    start: int
    stop: int


class Index:
    """Texts that are analysed once, and then searched as often as you like.

    After any change, it gives the results of a new index of the same texts. Several threads may
    search it at once, also while another one changes it.

    Args:
        measure: A spec or a measure. If it needs a corpus, the texts of the index are the corpus.
            One that was given a corpus keeps that.
        texts: The first texts. It may start empty.
        ids: Their ids, as for `add`.
        vectors: Their vectors, as for `add`.
        passages: Whether to index the passages of long texts too, for `search`. The measure hybrid
            always does.

    Examples:
        >>> index = Index("rouge-1", ["barn owl", "red hen"], ids=["owl", "hen"])
        >>> index.add(["red fox"], ids=["fox"])
        >>> index.search("a red fox", k=1)
        [Hit(id='fox', score=0.8, text='red fox', start=0, stop=7)]
    """

    _contents: Contents
    _ids: Ids | None  # a loaded index reads them only when it is changed
    _last_id: int
    _lock: Lock

    def __init__(
        self,
        measure: MeasureLike = DEFAULT,
        texts: Iterable[TextLike] = (),
        ids: Iterable[str | int] | None = None,
        *,
        vectors: Any = None,
        passages: bool = True,
    ) -> None:
        chosen = one_measure(measure)
        check_flag("passages", passages)
        self.__setstate__(
            (Contents(chosen, unwrapped(chosen)[0], chosen.needs_corpus, passages), -1)
        )
        self.add(texts, ids, vectors=vectors)

    @property
    def measure(self) -> Measure:
        """The measure, with the corpus statistics that the index uses now."""
        return self._contents.current_measure

    @property
    def ids(self) -> list[Any]:
        """The ids of the texts, in the order of their positions."""
        return self._contents.ids

    def add(
        self,
        texts: Iterable[TextLike],
        ids: Iterable[str | int] | None = None,
        *,
        vectors: Any = None,
    ) -> None:
        """Adds texts after those that the index has. A text with a known id replaces the old one.

        Args:
            texts: The texts to add.
            ids: A string or a whole number for each text. By default, the texts are numbered from 0
                in the order in which they were added.
            vectors: For an index of an `Embedding`, the texts' vectors, if you have them already.
        """
        column = many_texts(texts, "texts")
        if isinstance(ids, set | frozenset):
            raise TypeError("The ids go with the texts in order, so they cannot be a set.")
        names = None if ids is None else checked_ids(ids)
        if names is not None and len(names) != len(column.texts):
            raise InputError(
                f"There are {len(column.texts):,} texts, but {len(names):,} ids. Give one for each."
            )
        if twice := [name for name, count in Counter(map(str, names or ())).items() if count > 1]:
            raise InputError(f"Two of the texts have the id {twice[0]!r}. Give each its own.")
        given = None if vectors is None else self._given(vectors, len(column.texts))
        with self._lock:
            first = max(self._contents.end, self._known_ids().last + 1)
            names = names or list(range(first, first + len(column.texts)))
            self._put(column.texts, [[name] for name in names], given)

    def remove(self, ids: Iterable[str | int]) -> None:
        """Removes the texts with these ids. An unknown id is an error, and then none is removed."""
        names = checked_ids(ids)
        with self._lock:
            known, none = self._known_ids(), np.zeros(0, np.int64)
            if unknown := [name for name in names if not known.numbers_of(name)]:
                raise InputError(
                    f"The index has no text with the id {unknown[0]!r}, so nothing was removed. "
                    "Leave that id out."
                )
            if names:
                numbers = np.unique([number for name in names for number in known.numbers_of(name)])
                with unchanged(self._contents.file):
                    self._contents = self._contents.changed(numbers, none, [], [])
                known.remove(names)

    def search(
        self,
        query: TextLike | Floats,
        k: int = 10,
        *,
        threshold: float = 0.0,
        rerank: MeasureLike | None = None,
        shortlist: int | None = None,
        workers: int | None = None,
    ) -> list[Hit]:
        """Finds the `k` best texts for one query. A long text is also found by its best passage.

        Args:
            query: The text to search for. For an index of an `Embedding`, it may also be a vector.
            k: The most hits to return. The best comes first.
            threshold: The lowest score to keep, from 0 to 1.
            rerank: Another measure, which scores the whole texts of a shortlist from the index.
            shortlist: The length of that list. The default is 100, or 10 times `k` if that is more.
            workers: The number of cores to use, as in `textsim.score`.
        """
        wanted, given = Wanted(whole_number("k", k), checked_threshold(threshold)), None
        if (
            isinstance(query, np.ndarray | list | tuple)
            and len(query)
            and isinstance(query[0], Real)
        ):
            if rerank is not None:
                raise InputError("A measure cannot rerank for a vector. Give the query as a text.")
            given, [query] = self._given([query], 1)
        contents, column = settled(self), Column.of([one_text(query, "The query")])
        queries, hits = Queries(contents, column, {"workers": workers}, given=given), []
        _, numbers, scores = queries.ranked(wanted, True, rerank, shortlist)
        for number, score in zip(numbers.tolist(), scores.tolist(), strict=True):
            name, text = contents.record(number)[0], contents.text(number)
            hits.append(Hit(name, score, text, *queries.best_passage(0, number)))
        return hits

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
        """Gives what `textsim.top_k` does with `index.measure`. It compares whole texts."""
        k, column = whole_number("k", k), many_texts(queries, "queries", missing)
        check_matches(len(column.texts), k, len(self))
        asked = Queries(settled(self), column, {"workers": workers, "client": client}, progress)
        cells = by_position(asked.contents, asked.closest(Wanted(k, 0.0)))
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
        """Gives what `textsim.pairs_above` does with `index.measure`. It compares whole texts."""
        wanted = Wanted(0, checked_threshold(threshold))
        column = many_texts(queries, "queries", missing)
        asked = Queries(settled(self), column, {"workers": workers, "client": client}, progress)
        return as_tuples(by_position(asked.contents, asked.closest(wanted)))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Saves the index for `textsim.load`. An old file is kept until the new one is complete."""
        contents, last_id = self.__getstate__()
        with unchanged(contents.file):
            container.save(path, file.KIND, file.written(contents, last_id))

    def __len__(self) -> int:
        return len(self._contents)

    def __iter__(self) -> Iterator[str]:
        return iter(self._contents.texts())

    def __getitem__(self, position: int) -> str:
        """Returns the text at this position, as `top_k` gives it."""
        contents = self._contents
        if not 0 <= position < len(contents):  # -1 pads a short row, and must not give a text
            raise IndexError(
                f"The index has {len(contents):,} texts, numbered from 0, so there is no text "
                f"{position}."
            )
        return contents.text(contents.number_at(position))

    def __repr__(self) -> str:
        return f"<Index of {len(self):,} texts by {self._contents.measure}>"

    def __getstate__(self) -> tuple[Contents, int]:
        with self._lock, unchanged(self._contents.file):
            return self._contents, self._ids.last if self._ids else self._last_id

    def __setstate__(self, state: tuple[Contents, int]) -> None:
        (self._contents, self._last_id), self._ids, self._lock = state, None, Lock()

    def _known_ids(self) -> Ids:
        if self._ids is None:
            known = Ids(self._last_id)
            numbers = (int(own.numbers[place]) for own, place in self._contents.in_order())
            known.add(self.ids, numbers)
            self._ids = known
        return self._ids

    def _put(
        self, texts: list[str], records: list[Record], given: RowVectors | None = None
    ) -> None:
        """The caller has the lock."""
        known, contents = self._known_ids(), self._contents
        names = [record[0] for record in records]
        old = {
            str(name): found for name in filter(is_id, names) if (found := known.numbers_of(name))
        }
        replaced = [number for own in old.values() for number in own]
        numbers = np.array([old.pop(str(name), [-1])[0] for name in names], np.int64)
        same = {
            row
            for row in ([] if given else np.flatnonzero(numbers >= 0).tolist())
            if contents.holds(numbers[row], texts[row], records[row])
        }
        numbers[numbers < 0] = contents.end + np.arange((numbers < 0).sum())
        removed = np.setdiff1d(np.array(replaced, np.int64), numbers[list(same)])
        rows = [row for row in numbers.argsort().tolist() if row not in same]
        if rows or len(removed):
            given = given and given._replace(aliases=[given.aliases[n] for n in rows])
            new = numbers[rows], [texts[n] for n in rows], [records[n] for n in rows]
            with unchanged(contents.file):
                self._contents = contents.changed(removed, *new, given)
            known.remove(names if replaced else ())
            known.add(names, numbers.tolist())

    def _given(self, vectors: Any, count: int) -> RowVectors:
        if not isinstance(measure := self._contents.measure, Embedding):
            raise InputError(
                f"This index makes its own analysis, by {measure}. For vectors of your own, build "
                "one with textsim.Index(textsim.Embedding())."
            )
        return RowVectors.of(vectors, count)


def held(index: Index) -> Contents:
    return index._contents


def settled(index: Index) -> Contents:
    """Its present contents, ready to be searched."""
    if not (contents := index._contents).is_settled:
        with index._lock, unchanged(contents.file):
            if not (contents := index._contents).is_settled:
                contents = index._contents = contents.settled()
    return contents


def by_position(contents: Contents, cells: Cells) -> Cells:
    return cells._replace(columns=contents.positions(cells.columns))


def write(index: Index, stream: IO[bytes]) -> None:
    contents, last_id = index.__getstate__()
    with unchanged(contents.file):
        container.write(stream, file.KIND, file.written(contents, last_id))


def load(path: Path) -> Index:
    return container.load(path, {file.KIND: read})


def read(content: State, embedding: Embedding | None = None) -> Index:
    (index := Index.__new__(Index)).__setstate__(file.contents_of(content, embedding))
    return index
