"""WordNet's database files, as wndb(5WN) describes them, compiled to arrays."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from ...basics.errors import InputError
from ..sparse import Rows
from ..store import Arrays, packed

FILES = ("noun", "verb", "adj", "adv")
NOUN, VERB, ADJECTIVE, ADVERB = range(4)

_CLASSES = {"n": NOUN, "v": VERB, "a": ADJECTIVE, "s": ADJECTIVE, "r": ADVERB}
_MARKER = re.compile(r"\(\w+\)$")  # where an adjective may stand


def lines(corpus: Path, name: str) -> Iterator[str]:
    """A file's lines, without the licence at its head, from a folder or from NLTK's zip of it."""
    try:
        folder = corpus if corpus.is_dir() else zipfile.Path(corpus, f"{corpus.stem}/")
        text = (folder / name).read_text(encoding="utf-8", errors="replace")
    except (zipfile.BadZipFile, FileNotFoundError, KeyError) as error:
        raise InputError(
            f"{corpus} has no readable {name}. If it should, delete it and fetch it again with "
            "`textsim fetch`."
        ) from error
    return (line for line in text.split("\n") if line and not line.startswith(" "))


def compiled(corpus: Path) -> Arrays:
    records = [
        (kind, line) for kind, name in enumerate(FILES) for line in lines(corpus, f"data.{name}")
    ]
    numbers = {(kind, line[:8]): number for number, (kind, line) in enumerate(records)}
    lemmas, senses = _senses(corpus, numbers)
    members, links, glosses = [], [], []
    for number, (_, line) in enumerate(records):
        head, _, gloss = line.partition("|")
        fields = head.split()
        end = 4 + 2 * int(fields[3], 16)
        names = [_MARKER.sub("", name) for name in fields[4:end:2]]
        members += [(number, lemmas[name.lower()], name == name.lower()) for name in names]
        for at in range(end + 1, end + 1 + 4 * int(fields[end]), 4):
            symbol, offset, kind = fields[at : at + 3]
            links.append((number, numbers[_CLASSES[kind], offset], ord(symbol[0])))
        glosses.append(gloss.strip())
    classes = [kind for kind, _ in records]
    exceptions = (
        f"{kind} {line}" for kind, name in enumerate(FILES) for line in lines(corpus, f"{name}.exc")
    )
    return {
        "classes": np.array([*classes, VERB], np.uint8),
        "offsets": np.array([int(offset) for _, offset in numbers]),
        "lemmas": packed(lemmas),
        "glosses": packed(glosses),
        "exceptions": packed(exceptions),
        "uses": _uses(corpus, lemmas),
        **senses.by_name("senses"),
        **Rows.listed(*np.array(members).T, len(records)).by_name("members"),  # type: ignore[call-arg]
        **Rows.listed(*np.array(links).T, len(records)).by_name("links"),  # type: ignore[call-arg]
        **_taxonomy(classes, links),
    }


def _senses(corpus: Path, numbers: dict[tuple[int, str], int]) -> tuple[dict[str, int], Rows]:
    lemmas: dict[str, int] = {}
    senses = []
    for kind, name in enumerate(FILES):
        for line in lines(corpus, f"index.{name}"):
            lemma, _, count, *rest = line.split()
            entry = len(FILES) * lemmas.setdefault(lemma, len(lemmas)) + kind
            senses += [(entry, numbers[kind, offset]) for offset in rest[-int(count) :]]
    entries, synsets = np.array(sorted(senses, key=lambda sense: sense[0])).T
    return lemmas, Rows.listed(entries, synsets, 1, len(FILES) * len(lemmas))


def _uses(corpus: Path, lemmas: dict[str, int]) -> np.ndarray:
    uses = np.zeros(len(FILES) * len(lemmas), np.int32)
    for line in lines(corpus, "cntlist.rev"):
        key, _, count = line.split()
        lemma, sense = key.split("%")
        if lemma in lemmas:
            uses[len(FILES) * lemmas[lemma] + _CLASSES["nvars"[int(sense[0]) - 1]]] += int(count)
    return uses


def _taxonomy(classes: list[int], links: list[tuple[int, int, int]]) -> Arrays:
    parents: list[list[int]] = [[] for _ in classes]
    for source, target, symbol in links:
        if symbol == ord("@"):
            parents[source].append(target)
    steps, depths = [], []
    for synset, kind in enumerate(classes):
        distances: dict[int, int] = {}
        level, depth = {synset}, -1
        while level and depth < len(distances):  # the second test ends a cycle
            depth += 1
            distances = dict.fromkeys(sorted(level), depth) | distances
            level = {parent for node in level for parent in parents[node]}
        if kind == VERB:
            distances[len(classes)] = max(distances.values()) + 1
        steps += [(synset, *step) for step in distances.items()]
        depths.append(depth)
    ancestors = Rows.listed(*np.array(steps).T, len(classes))  # type: ignore[call-arg]
    return {"depths": np.array([*depths, 0]), **ancestors.by_name("ancestors")}
