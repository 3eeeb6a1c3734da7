"""What a reader gives."""

from dataclasses import dataclass, field

from ...basics.arrays import Array


@dataclass(frozen=True)
class Part:
    name: str  # in a corpus of one part, the corpus's name
    a: list[str]  # the derived or suspect texts
    b: list[str]  # the sources
    labels: Array | None  # floats for ratings, strings for classes; None where they are absent
    ids: list[str]  # each pair's name, unique in the part
    groups: list[str] | None = None  # pairs of one group belong in one fold
    systems: list[str] | None = None  # what wrote each a
    references: list[list[str]] | None = None  # where the best of several counts; b is the first


@dataclass(frozen=True)
class Dataset:
    name: str
    test: list[Part]  # all the pairs, where there is no official split
    train: list[Part] = field(default_factory=list)
    dev: list[Part] = field(default_factory=list)
    order: tuple[str, ...] | None = None  # the classes, least similar first; None for ratings
    background: list[str] = field(default_factory=list)  # unlabelled texts that come with it
    labels_remedy: str = ""  # where labels are absent, how to get them and where they go
