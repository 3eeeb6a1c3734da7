"""A user's link graph."""

import os
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..basics.errors import InputError
from ..basics.paths import is_path
from ..files.tables.layout import Layout
from ..files.tables.reading import read_table
from ..text.batch import Batch
from ..text.sequences import Sequences, positions
from ..text.units import Reading, units
from .loading import once_for_each_version
from .sparse import Rows
from .store import Arrays, packed, stored, unpacked

Links = str | tuple[tuple[str, str], ...]

_FORMAT = 1
_LONGEST_TITLE = 6  # words


class Graph(NamedTuple):
    phrases: dict[str, int]  # titles as a text with those words would be read
    nodes: Rows  # by phrase
    links: Rows

    def nodes_of(self, phrases: list[str]) -> Rows:
        return self.nodes.take(np.array([self.phrases.get(p, -1) for p in phrases], np.int64))

    def with_titles_joined(self, words: list[str]) -> list[str]:
        """From the left, the longest run of words that is a title becomes one."""
        joined, at = [], 0
        while at < len(words):
            stops = range(min(len(words), at + _LONGEST_TITLE), at + 1, -1)
            stop = next((s for s in stops if " ".join(words[at:s]) in self.phrases), at + 1)
            joined.append(" ".join(words[at:stop]))
            at = stop
        return joined


def checked_graph(value: Any) -> Links:
    if is_path(value):
        return os.path.expanduser(os.fsdecode(value))
    if isinstance(value, list | tuple) and value and all(map(_is_link, value)):
        return tuple(map(tuple, value))
    raise TypeError("graph must be the path of a table of links, or a list of (from, to) titles.")


@once_for_each_version
def link_graph(source: Links, reading: Reading) -> Graph:
    def build() -> Arrays:
        links = _read(Path(source)) if isinstance(source, str) else source
        titles = Sequences.from_lists([[end.strip().casefold() for end in link] for link in links])
        read = units(Batch(titles.vocabulary, tokenised=False), reading).lists()
        phrases = Sequences.from_lists([list(map(" ".join, read))])
        return {
            "phrases": packed(phrases.vocabulary),
            **Rows.merged(phrases.ids, np.arange(titles.size), 1, phrases.size).by_name("nodes"),
            **Rows.merged(titles.ids[::2], titles.ids[1::2], 1, titles.size).by_name("links"),
        }

    if not isinstance(source, str):
        arrays = build()
    elif os.path.isfile(source):
        arrays = stored("link-graph", [_FORMAT, Path(source), reading], build)
    else:
        raise FileNotFoundError(f"There is no table of links at {source!r:.200}. Check the path.")
    phrases = positions(unpacked(arrays["phrases"]))
    return Graph(phrases, Rows.named(arrays, "nodes"), Rows.named(arrays, "links"))


def _is_link(link: object) -> bool:
    return isinstance(link, list | tuple) and list(map(type, link)) == [str, str]


def _read(path: Path) -> list[list[str]]:
    table = read_table(path, Layout(header=False))
    for number, row in enumerate(table.rows):
        if any(row) and not _is_link(row[:2]):
            raise InputError(f"In {path}, {table.place(number)} is not a link. Give two titles.")
    return [row[:2] for row in table.rows if any(row)]
