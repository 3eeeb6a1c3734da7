"""Tables from xlsx workbooks."""

import logging
import re
import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any, BinaryIO

from ...basics.errors import InputError
from ...basics.validation import did_you_mean
from . import cells
from .carried import Typed
from .delimited import Record
from .layout import Layout
from .number_formats import shown
from .workbook_files import readable, whole_tags

MAGIC = b"PK\x03\x04"

_MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_CELL_WITH_CONTENT = re.compile(rb'[<:]c (?:[^<>/]*? )?r="([A-Z]+)[^<>/]*>')
_log = logging.getLogger(__name__)

_Merged = dict[int, list[tuple[int, int]]]  # by first line: the column, from 0, and the last line


def records(stream: BinaryIO, name: str, layout: Layout) -> Iterator[Record]:
    """All are as wide as the widest, so a remark beside the table is in a column with no name."""
    try:
        with readable(stream, name) as file:
            if (sheet := _sheet(file, name, layout)) is None:
                return
            (merged, most), width = _survey(sheet, name), 0
            for record in _records(sheet, {}):  # usually only the header
                if (width := max(width, len(record.cells))) == most:
                    break
            yield from _records(sheet, merged, width)
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its parsers raise
        raise InputError(
            f"{name} is not a text file, and not a workbook that can be read ({error!s:.100}). "
            "Save it as .xlsx or as CSV."
        ) from error


def has_several_sheets(path: Path) -> bool:
    with zipfile.ZipFile(path) as archive:
        sheets = [name for name in archive.namelist() if re.search(r"sheets/[^/]+\.xml$", name)]
    return len(sheets) > 1


def _sheet(file: IO[bytes], name: str, layout: Layout) -> Any:
    """By default, the first visible one that is not empty. A formula gives its last value."""
    from openpyxl import load_workbook  # slow to import

    with warnings.catch_warnings(action="ignore"):  # about styles and the like
        sheets = load_workbook(file, read_only=True, data_only=True, keep_links=False).worksheets
        filled = [s for s in sheets if s.sheet_state == "visible" and next(_records(s, {}), None)]
    if (sheet := layout.sheet) is not None:
        titles = [s.title for s in sheets]
        filled = [s for s in sheets if cells.folded(s.title) == cells.folded(sheet)]
        if not filled:
            raise InputError(
                f"{name} has no sheet {sheet!r}.{did_you_mean(sheet, titles)} It has "
                f"{', '.join(map(repr, titles))}."
            )
    elif len(filled) > 1:
        _log.warning(
            "Only the sheet %r of %s is read. To read %s instead, make it the first sheet%s.",
            *(filled[0].title, name, " or ".join(repr(s.title) for s in filled[1:])),
            layout.advice(" or name it with {sheet}"),
        )
    return filled[0] if filled else None


def _records(sheet: Any, merged: _Merged, width: int = 0) -> Iterator[Record]:
    """Each has `width` cells, or ends at its last filled one if that is further."""
    from openpyxl.utils.escape import unescape

    sheet.reset_dimensions()  # some programs save wrong ones
    above: dict[int, tuple[int, str]] = {}  # by column: a merged cell's last line, and its text
    for line, row in enumerate(sheet.iter_rows(), 1):
        texts = [unescape(v) if isinstance(v := cell.value, str) else _typed(cell) for cell in row]
        above = {column: cell for column, cell in above.items() if cell[0] >= line}
        for column, (_, text) in above.items() if any(texts) else ():
            texts += [""] * (column + 1 - len(texts))
            texts[column] = text
        above |= {n: (last, texts[n]) for n, last in merged.get(line, ()) if n < len(texts)}
        while len(texts) > width and not texts[-1].strip():
            texts.pop()
        if any(map(str.strip, texts)):
            texts = [re.sub("\r\n?", "\n", cell) if "\r" in cell else cell for cell in texts]
            yield Record(line, texts + [""] * (width - len(texts)))


def _typed(cell: Any) -> str:
    if (value := cell.value) is None:
        return ""
    form = cell.number_format if cell.has_style else "General"
    return Typed.of(shown(value, form), value, form)


def _survey(sheet: Any, name: str) -> tuple[_Merged, int]:
    """What openpyxl streams without: the merged cells, and the most columns; 0 if not known."""
    from openpyxl.utils import column_index_from_string, range_boundaries

    merged: _Merged = {}
    letters: set[bytes] = set()
    for tags in whole_tags(sheet._get_source(), name):  # noqa: SLF001
        letters.update(_CELL_WITH_CONTENT.findall(tags))
        for area in _MERGED.findall(tags):
            column, first, _, last = range_boundaries(area.decode())
            merged.setdefault(first, []).append((column - 1, last))
    return merged, max((column_index_from_string(own.decode()) for own in letters), default=0)
