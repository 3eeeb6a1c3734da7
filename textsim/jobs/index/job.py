"""The work of `textsim index`."""

import logging
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ...basics.errors import InputError
from ...files.decoding import name_of
from ...files.named_texts import Choice, NamedTexts, read_named
from ...files.tables import columns
from ...files.tables.layout import TableOptions
from ...files.tables.table import distinct_names
from ...searching.index import file, index as indexes, tables
from ...searching.index.index import Index
from ...storage.archive import is_model_file
from .. import arguments
from ..outputs import Claims
from ..result import Printout

_log = logging.getLogger(__name__)


def index_file(
    texts: Path,
    output: Path,
    measure: str | None = None,
    column: Sequence[str] | None = None,
    id: str | None = None,
    store_column: Sequence[str] | None = None,
    add: bool = False,
    remove: bool = False,
    corpus: Path | None = None,
    overwrite: bool = False,
    **table: Any,
) -> Printout:
    """Writes an index of a file's texts.

    Args:
        output: The index file to write.
        measure: The measure that ranks the texts. The default is hybrid.
        column: The name or number of the column that holds the texts. Repeat the option to join
            several columns into one text.
        id: The column that identifies each row. The default is the column called id.
        store_column: Another column to store in the index, for `search --all-columns`. Repeat it
            for more. By default, only the texts and their ids are stored.
        add: Add the texts to the existing index that `output` names. A text replaces any that has
            its id.
        remove: Remove texts from that index. TEXTS then has their ids, in a table or one on each
            line.
    """
    if add and remove:
        raise InputError(
            "One run can either add texts or remove them. Leave --add or --remove out."
        )
    if (add or remove) and (measure or corpus):
        raise InputError(
            "The measure of an existing index cannot be changed. With "
            f"{'--add' if add else '--remove'}, leave -m and --corpus out."
        )
    if remove:
        named = read_named(
            texts, Choice("id", (id,) if id else (), usual=("id",)), TableOptions(**table)
        )
    else:
        named = read_named(texts, Choice("column", tuple(column or ()), id), TableOptions(**table))
    named = named._replace(spare=_chosen(named, store_column or (), texts))
    if not (add or remove or overwrite) and output.is_file() and is_model_file(output):
        _check_nothing_is_lost(output, named, texts)
    with Claims("index", [measure, texts, corpus], overwrite or add or remove) as claims:
        target = claims.file(output)
        if add or remove:
            index = indexes.load(output)
        else:
            [chosen] = arguments.one_measure(measure, None, corpus, indexes.DEFAULT).values()
            index = Index(chosen)
        if remove:
            index.remove(named.take(named.filled).texts)
        else:
            _tell_of_empty_columns(index, named)
            tables.add_rows(index, named, overwrite)
        with target.staged() as draft, draft.open("wb") as stream:
            indexes.write(index, stream)
    ranking = indexes.held(index).measure
    count = f"{len(index):,} text{'s' * (len(index) != 1)}"
    return Printout([f"{output} holds {count}, to be ranked by {ranking}."])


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
        texts, stored = file.held_in(output)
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
    for name in filter(offered.__contains__, indexes.held(index).columns):
        _log.warning(
            "The index has a column %r, which stays empty for the new texts, since "
            "--store-column does not name it.",
            name,
        )
