"""Systems' outputs and their references: files with a segment a line, or columns of tables."""

import logging
import re
from collections import Counter
from collections.abc import Sequence, Sized
from itertools import chain
from pathlib import Path

from ..basics.errors import InputError
from ..basics.validation import argument
from .decoding import name_of, read_text
from .tables import columns
from .tables.json_records import STARTS_AS_JSON
from .tables.layout import Layout
from .tables.pairs import reference_lists
from .tables.reading import is_table, read_table
from .tables.table import Table, distinct_names

ReferenceLists = list[list[str]]  # one for each segment

_INPUTS = "source", "src", "input", "document", "article"
_log = logging.getLogger(__name__)


def read_lines(path: Path) -> list[str]:
    """A blank line is a segment too."""
    text = read_text(path)
    if not text:
        raise InputError(f"{name_of(path)} is empty. Give a file with one segment per line.")
    if STARTS_AS_JSON.match(text):
        raise InputError(
            f"{name_of(path)} looks like JSON, not like a file with one segment per line. Give it "
            "a name that ends in .jsonl, or name its columns."
        )
    return [line.rstrip() for line in text.removesuffix("\n").split("\n")]


def side_by_side(paths: list[Path], header: list[str], layout: Layout) -> Table:
    """Files of lines as the columns of a table."""
    sides = [(name_of(path), read_lines(path)) for path in paths]
    _check_lengths(sides)
    rows = list(map(list, zip(*(lines for _, lines in sides), strict=True)))
    name, lines = " and ".join(name for name, _ in sides), list(range(1, len(rows) + 1))
    return Table(name, header, rows, lines, height=len(rows), layout=layout)


def read_segments(
    systems: list[Path], references: list[Path], a: list[str], b: list[str], layout: Layout
) -> tuple[dict[str, list[str]], ReferenceLists]:
    """`a` names the columns of hypotheses, and `b` those of references.

    Without files of references, the systems' tables hold them.
    """
    outputs: list[tuple[str, list[str]]] = []
    found: list[tuple[str, ReferenceLists]] = []
    for path in systems:
        if not (a or is_table(path) or (not references and (b or layout.is_given))):
            outputs.append((name_of(path), read_lines(path)))
            continue
        table = read_table(path, layout)
        taken = [] if references else _reference_columns(table, b, a, beside_hypotheses=True)
        found += [(table.name, reference_lists(table, taken))] if taken else []
        chosen = _system_columns(table, a, taken)
        for column in chosen:
            names = [table.name] * (len(systems) > 1 or len(chosen) == 1)
            names += [table.header[column]] * (len(chosen) > 1)
            outputs.append((": ".join(names), [t or "" for t in columns.texts(table, column)]))
    if not references and not found:
        raise InputError(
            "The references are missing. Name their file with -r; or, if the input is a table, "
            "name its columns with --a and --b."
        )
    for name, lists in found[1:]:
        if lists != found[0][1]:
            raise InputError(
                f"{found[0][0]} and {name} have different references. Give them the same segments "
                "in the same order, or name the references with -r."
            )
    found = found[:1] + [(name_of(path), _read_references(path, b, layout)) for path in references]
    _check_lengths([*found, *outputs])
    joined = [list(chain(*lists)) for lists in zip(*(own for _, own in found), strict=True)]
    _warn_of_slips([name for name, _ in outputs], joined)
    names = distinct_names(_short_names([name for name, _ in outputs]))
    return {name: texts for name, (_, texts) in zip(names, outputs, strict=True)}, joined


def _warn_of_slips(systems: list[str], references: ReferenceLists) -> None:
    for name in systems[1:]:
        if re.search(r"\bref(?:erence)?s?(?![a-z])", Path(name).name.replace("_", " ")):
            _log.warning(
                "%s is scored as a system. If it holds references, put -r before it.", name
            )
    if blank := sum("" in own and any(own) for own in references):
        _log.warning(
            "In %s segments, a blank line counts as a reference with no words, as in sacreBLEU. "
            "To leave references out, use a table with empty cells.",
            f"{blank:,}",
        )


def _read_references(path: Path, b: list[str], layout: Layout) -> ReferenceLists:
    if not (b or is_table(path)):
        return [[line] for line in read_lines(path)]
    table = read_table(path, layout)
    return reference_lists(table, _reference_columns(table, b, [], beside_hypotheses=False))


def _reference_columns(
    table: Table, names: list[str], a: list[str], beside_hypotheses: bool
) -> list[int]:
    if names:
        return [columns.find(table, name) for name in names]
    chosen = [n for n, title in enumerate(table.header) if columns.names_references(title)]
    chosen = chosen or [n for n, cell in enumerate(table.rows[0]) if isinstance(cell, list)]
    # Which side is which changes the score, so their order alone never decides.
    hypotheses = [columns.find(table, name) for name in a] or _named_like_hypotheses(table)
    if not chosen and beside_hypotheses and not hypotheses:
        raise _unclear(table, "references", "b")
    return _said(
        table, chosen or _only_text_column(table, "references", "b", hypotheses), "references"
    )


def _system_columns(table: Table, names: list[str], taken: list[int]) -> list[int]:
    if names:
        return [columns.find(table, name) for name in names]
    chosen = _named_like_hypotheses(table)
    if len(chosen) != 1:
        chosen = _only_text_column(table, "hypotheses", "a", taken)
    return _said(table, chosen, "hypotheses")


def _named_like_hypotheses(table: Table) -> list[int]:
    return [n for n, title in enumerate(table.header) if columns.names_side_a(title)]


def _only_text_column(table: Table, what: str, flag: str, taken: list[int]) -> list[int]:
    """A system's input is neither side."""
    inputs = columns.by_spelling(table, {name: (name,) for name in _INPUTS}).values()
    texts = columns.text_columns(table, len(taken) + 1)
    chosen = [column for column in texts if column not in (*taken, *inputs)]
    if len(chosen) != 1:
        raise _unclear(table, what, flag)
    return chosen


def _unclear(table: Table, what: str, flag: str) -> InputError:
    return InputError(
        f"Cannot tell which column of {table.name} holds the {what}. Name each one with "
        f"{argument(flag)}. {columns.listed(table)}"
    )


def _said(table: Table, chosen: list[int], what: str) -> list[int]:
    titles = " and ".join(repr(table.header[column]) for column in chosen)
    _log.info("Reading the %s from %s in %s.", what, titles, table.name)
    return chosen


def _check_lengths(files: Sequence[tuple[str, Sized]]) -> None:
    (first, segments), *others = files
    for name, own in others:
        if len(own) != len(segments):
            raise InputError(
                f"{first} has {len(segments):,} segments, but {name} has {len(own):,}. Give every "
                "file the same segments in the same order. A blank line counts, at the end too."
            )


def _short_names(names: list[str]) -> list[str]:
    """Without their folders, where that leaves them distinct."""
    counts = Counter(Path(name).name for name in names)
    return [Path(name).name if counts[Path(name).name] == 1 else name for name in names]
