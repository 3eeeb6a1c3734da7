"""Searching an index's contents."""

from typing import NamedTuple, cast
from unicodedata import is_normalized

import numpy as np

from ...basics.errors import InputError
from ...measures.base import Measure, score_pairs
from ...measures.embedding import Embedding
from ...measures.registry import MeasureLike
from ...scoring.execution.executor import Executor, Placement
from ...scoring.execution.progress import Progress, reporting
from ...storage.mapping import unchanged
from ...text.batch import Batch, Pairs
from ...text.inputs import Column
from ...text.passages import passage_spans
from ...text.prose import Span
from ..all_pairs import reranked, shortlist_for
from ..cells import Cells
from ..grid import one_measure, unwrapped
from ..neighbours import Wanted
from ..repeats import Repeats
from .analyses import KeptMixture
from .contents import Contents
from .grids import MixtureGrid, grid_of
from .parts import batch_of
from .segments import Asking


class Queries(NamedTuple):
    """The contents are settled. In the cells that come out, a column is a text's number."""

    contents: Contents
    texts: Column
    placement: Placement
    progress: Progress = False
    given: Embedding | None = None  # which has the queries' vectors

    def closest(self, wanted: Wanted, by_passage: bool = False) -> Cells:
        """By passage, a text has the best of its own score and those of its passages."""
        contents, present = self.contents, self.texts.present()
        segments = contents.wholes + contents.passages * by_passage
        if not (segments and present.texts):
            return Cells.joined([])
        rows = Repeats.among(present)
        [distinct] = unwrapped(contents.measure, rows.distinct(present))[1]
        batch = batch_of(distinct)
        executor = Executor([self._inner], **self.placement, texts=[distinct])
        total = len(batch.texts) * sum(len(own.part.copies.starts) - 1 for own in segments)
        with unchanged(contents.file), reporting(self.progress, total) as advance:
            found = [
                own.search(Asking(self._inner, batch, executor, advance), wanted)
                for own in segments
            ]
        cells = found[0] if len(found) == 1 else Cells.joined(found).distinct().best(wanted.k)
        cells = rows.of_rows(cells)
        if not self.texts.missing:
            return cells
        return cells._replace(
            rows=np.delete(np.arange(len(self.texts.texts)), self.texts.missing)[cells.rows]
        )

    def ranked(
        self, wanted: Wanted, by_passage: bool, rerank: MeasureLike | None, shortlist: int | None
    ) -> Cells:
        """As `closest`; or the best of a shortlist by another measure, as with `candidates=`."""
        if rerank is None:
            if shortlist is not None:
                raise InputError("A shortlist needs a measure that reranks it. Give one as rerank.")
            return self.closest(wanted, by_passage)
        first_pass, measure = shortlist_for(wanted.k, shortlist), self._learnt(rerank)
        i, j, _ = listed = self.closest(first_pass, by_passage)
        texts = self.texts.take(i), Column.of(list(map(self.contents.text, j.tolist())))
        return reranked(measure, listed, texts, wanted, self.progress, self.placement)

    def best_passage(self, row: int, number: int) -> Span:
        """Of the text of this number, for one of the queries. What is kept is not made again."""
        contents, text, query = self.contents, self.contents.text(number), self.texts.texts[row]
        if not (spans := passage_spans(text)):
            return 0, len(text)
        asked = self._batch([query])
        with unchanged(contents.file):
            for segment in contents.passages:
                if segment.part.analysis is not None and (places := segment.places_of(number)):
                    grid = grid_of(segment.part, self._inner, asked)
                    scores = grid.scores(
                        np.zeros(len(places), np.int64), segment.part.labels[places]
                    )
                    return cast(Span, segment.records[places[scores.argmax()]])
            if isinstance(self._inner, Embedding):
                return 0, len(text)
            segment, place = contents.find(number)
            is_rewritten = contents.measure is not unwrapped(contents.measure)[0]
            is_as_kept = not is_rewritten and is_normalized("NFC", text)
            if is_as_kept and isinstance(segment.part.analysis, KeptMixture):
                grid = cast(MixtureGrid, grid_of(segment.part, self._inner, asked))
                return spans[grid.best_passage(segment.part.labels[place])]
        batch = self._batch([query, *(text[p:q] for p, q in spans)])
        pairs = Pairs(batch, np.zeros(len(spans), np.int64), np.arange(len(spans)) + 1)
        return spans[score_pairs(self._inner, pairs).argmax()]

    @property
    def _inner(self) -> Measure:
        assert self.contents.inner
        return self.given or self.contents.inner

    def _batch(self, texts: list[str]) -> Batch:
        return batch_of(unwrapped(self.contents.measure, Column.of(texts))[1][0])

    def _learnt(self, given: MeasureLike) -> Measure:
        measure, known = one_measure(given), self.contents.rerankers
        if not (measure.needs_corpus and len(self.contents)):
            return measure
        if not (found := known.get(key := given if isinstance(given, str) else id(given))):
            known.clear()
            found = known[key] = measure.with_corpus(self.contents.texts()), given  # keeps its id
        return found[0]
