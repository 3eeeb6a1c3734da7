"""The work of `textsim index`."""

import logging
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from ...basics.errors import InputError
from ...files.decoding import name_of
from ...files.named_texts import Choice, NamedTexts
from ...files.tables import columns
from ...files.tables.layout import TableOptions
from ...files.tables.table import distinct_names
from ...searching.index import index as indexes
from ...searching.index.index import Index
from ...storage import container
from .. import arguments
from ..outputs import Claims

_log = logging.getLogger(__name__)


def index_file(
    path: Path,
    output: Path,
    spec: str | None,
    corpus: Path | None,
    choice: Choice,
    stored: Sequence[str],
    options: TableOptions,
    *,
    add: bool,
    overwrite: bool,
) -> Index:
    """Writes an index of a file's texts, with their names and the `stored` columns."""
    named = arguments.named_texts(path, choice, options, "texts")
    named = named.take(named.filled)._replace(spare=_chosen(named, stored, path))
    if not (add or overwrite) and output.is_file() and container.is_model_file(output):
        _check_nothing_is_lost(output, named, path)
    with Claims("index", arguments.files_named(spec, path, corpus), overwrite or add) as claims:
        target = claims.claim(output, container.is_model_file)
        if add:
            index = indexes.load(output)
            _tell_of_empty_columns(index, named)
            index.add(named.texts)
        else:
            [measure] = arguments.chosen_measures([spec or "tfidf"], corpus, ()).values()
            index = Index(measure, named.texts)
        indexes.name_texts(index, named)
        with target.staged() as draft, draft.open("wb") as stream:
            indexes.write(index, stream)
    return index


def _chosen(named: NamedTexts, stored: Sequence[str], path: Path) -> list[int]:
    if named.table is not None:
        return list(dict.fromkeys(columns.find(named.table, name) for name in stored))
    if stored:
        raise InputError(
            f"{name_of(path)} is not a table, so it has no columns. Leave --store-column out."
        )
    return []


def _check_nothing_is_lost(output: Path, named: NamedTexts, path: Path) -> None:
    """By content, since no record tells whether the files of an index's texts still exist."""
    try:
        texts, stored = indexes.held_in(output)
    except InputError as error:
        raise InputError(f"{error} To replace it, pass --overwrite.") from None
    if count := (Counter(texts) - Counter(named.texts)).total():
        lost = f"{count:,} {'text' if count == 1 else 'texts'}"
    elif absent := [name for name in stored if name not in distinct_names(named.header)]:
        lost = f"the column {absent[0]!r}"
    else:
        return
    raise InputError(
        f"{output} holds {lost} that {name_of(path)} lacks. The index was not changed. Pass --add "
        "to add to it, or --overwrite to replace it."
    )


def _tell_of_empty_columns(index: Index, named: NamedTexts) -> None:
    offered = set(named.header) - {named.header[column] for column in named.spare}
    for name in filter(offered.__contains__, indexes.named_texts(index).header):
        _log.warning(
            "The index has a column %r, which stays empty for the new texts, since "
            "--store-column does not name it.",
            name,
        )
