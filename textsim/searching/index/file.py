"""An index's file, as docs/reference/model-file.md describes it."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from ...basics.arrays import State, require
from ...basics.errors import InputError
from ...combine.persistence.model_file import read_measure, written_measure
from ...files.tables.cells import as_json
from ...files.tables.json_records import from_json
from ...measures.base import Measure, traits_of
from ...measures.embedding import Embedding
from ...measures.traits import Embedded
from ...storage import container
from ...storage.measures import full_spec
from ...storage.strings import Strings, packed
from ...text.inputs import Tokenised
from ..grid import unwrapped
from .contents import Contents, Record
from .parts import Part
from .segments import Segment

KIND = "index"
# Raise it when texts get other keys, vectors or passages. An older file is then indexed again.
ANALYSIS = 1

_log = logging.getLogger(__name__)


class Computed(Sequence[Any]):
    """Each item is made when it is asked for."""

    def __init__(self, item: Callable[[int], Any], length: int) -> None:
        self._item, self._length = item, length

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, number: Any) -> Any:
        return self._item(range(self._length)[number])

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


def written(contents: Contents, last_id: int) -> State:
    contents = contents.merged()
    content = {"measure": _written_measure(contents), "analysis": _analysis(contents.measure)}
    texts: list[str] = []
    records: Sequence[Record] = []
    for whole in contents.wholes:
        texts, records, content["kept"] = list(whole.part.texts), whole.records, whole.part.state()
    for cut in contents.passages:
        numbers, spans = contents.positions(cut.numbers), np.array(list(cut.records), np.int64)
        content["passages"] = {"numbers": numbers, "spans": spans, "kept": cut.part.state()}
    tokenised = [(n, text) for n, text in enumerate(texts) if isinstance(text, Tokenised)]
    if any(text.doc is not None for _, text in tokenised):
        raise InputError(
            "An index file cannot hold spaCy Docs. Index their strings or their tokens."
        )
    is_numbered = all(record == [number] for number, record in enumerate(records))
    return content | {
        "texts": packed(texts),
        "tokens": [[number, text.words] for number, text in tokenised],
        "columns": list(contents.columns),
        "records": packed([] if is_numbered else map(as_json, records)),
        "learns": contents.learns,
        "by_passage": contents.by_passage,
        "line_numbers": contents.has_line_numbers,
        "last_id": str(last_id),
    }


def _written_measure(contents: Contents) -> State:
    if isinstance(contents.measure, Embedding):
        return {"embedding": str(contents.measure)}
    if contents.learns and not len(contents):  # its statistics would be those of removed texts
        return {"spec": full_spec(contents.measure), "statistics": {}}
    return written_measure(contents.measure)


def _analysis(measure: Measure) -> int:
    """Both terms only ever rise, so a change to either gives a new sum."""
    if isinstance(measure, Embedding):  # whose vectors nobody may be able to make again
        return 0
    route = traits_of(unwrapped(measure)[0]).route
    return ANALYSIS + (route.edition if isinstance(route, Embedded) else 0)


def held_in(path: Path) -> tuple[Sequence[str], list[str]]:
    """A file's texts and the names of its columns. Its measure need not be installed."""
    return container.load(
        path, {KIND: lambda content: (Strings.from_state(content["texts"]), content["columns"])}
    )


def contents_of(content: State, embedding: Embedding | None) -> tuple[Contents, int]:
    """With the greatest id that it is known to have had."""
    texts: Sequence[str] = Strings.from_state(content["texts"])
    if tokens := dict(content["tokens"]):
        texts = [
            Tokenised.from_tokens(tokens[n]) if n in tokens else t for n, t in enumerate(texts)
        ]
    saved, learns = Strings.from_state(content["records"]), bool(content.get("learns"))
    require(len(saved) <= len(texts))
    records = Computed(lambda n: from_json(saved[n]) if n < len(saved) else [n], len(texts))
    if "embedding" in content["measure"]:
        measure: Measure = embedding or Embedding()
    elif embedding:
        raise container.Unusable("it has a measure of its own. Leave the embedding out.")
    else:
        measure = read_measure(content["measure"], may_learn=learns and not texts)
    inner, numbers = unwrapped(measure)[0], np.arange(len(texts))
    contents = Contents(
        measure,
        inner,
        learns,
        bool(content.get("by_passage")),
        has_line_numbers=bool(content.get("line_numbers", True)),
        columns=tuple(map(str, content["columns"])),
    )
    if texts and content["analysis"] == _analysis(measure):
        whole = Segment(Part.from_state(content["kept"], measure, inner, texts), numbers, records)
        cut = (_passages(content["passages"], whole.part),) if "passages" in content else ()
        contents = replace(
            contents, wholes=(whole,), passages=cut, end=len(texts), file=content.get("file")
        )
    elif texts:
        _log.warning(
            "Another version of textsim made this index. Save it again, and it will open faster."
        )
        contents = contents.changed(numbers[:0], numbers, list(texts), list(records))
    return contents, int(content.get("last_id", -1))


def _passages(saved: State, whole: Part) -> Segment:
    numbers, spans = saved["numbers"].copy(), saved["spans"].copy()  # these may be mapped
    require(numbers.dtype == spans.dtype == np.int64 and spans.shape == (len(numbers), 2))
    require((np.diff(numbers, prepend=0, append=len(whole.texts) - 1) >= 0).all())
    texts = Computed(lambda n: whole.texts[numbers[n]][slice(*spans[n])], len(numbers))
    part = Part.from_state(saved["kept"], whole.measure, whole.inner, texts)
    return Segment(part, numbers, Computed(lambda n: tuple(spans[n].tolist()), len(numbers)))
