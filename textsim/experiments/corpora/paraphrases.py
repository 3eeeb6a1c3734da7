"""The corpora that say whether a text paraphrases another: Microsoft's and Webis's."""

import re

import numpy as np

from ...basics.errors import InputError
from .corpus_files import CorpusFiles, Member
from .dataset import Dataset, Part

_ORDER = ("no", "yes")
_KINDS = ("original", "paraphrase", "metadata")
_VERDICT = re.compile(r"^Paraphrase:(.*)", re.MULTILINE)


def msrp(files: CorpusFiles) -> Dataset:
    test, train = ([_split(files.one(f"msr_paraphrase_{name}.txt"))] for name in ("test", "train"))
    return Dataset("msrp", test, train, order=_ORDER)


def webis(files: CorpusFiles) -> Dataset:
    members = files.every("*-original.txt") | files.find("*-paraphrase.txt")
    members |= files.find("*-metadata.txt")
    ids = sorted({name.rpartition("-")[0] for name in members}, key=lambda n: (len(n), n))
    try:
        sources, rewritten, notes = ([members[f"{n}-{kind}.txt"] for n in ids] for kind in _KINDS)
    except KeyError as error:
        raise InputError(
            f"The corpus in {files.root} lacks {error.args[0]}. Unpack or download it again."
        ) from None
    a, b = ([file.text().strip() for file in side] for side in (rewritten, sources))
    groups = [" ".join(text.split()) for text in b]  # most originals went to several workers
    part = Part("webis-cpc-11", a, b, np.array(list(map(_verdict, notes))), ids, groups)
    return Dataset("webis-cpc-11", [part], order=_ORDER)


def _split(file: Member) -> Part:
    rows = {n: row for n, row in file.rows(5).items() if row[0] != "Quality"}
    if not rows:
        raise file.malformed("it has only a header")
    classes = dict(zip("01", _ORDER, strict=True))
    labels = [file.label(row[0], classes, f"the label on line {n:,}") for n, row in rows.items()]
    *_, a, b = map(list, zip(*rows.values(), strict=True))
    return Part("msrp", a, b, np.array(labels), [f"{row[1]}-{row[2]}" for row in rows.values()])


def _verdict(file: Member) -> str:
    if not (line := _VERDICT.search(file.text())):
        raise file.malformed("no line starts with 'Paraphrase:'")
    return file.label(line[1].strip(), {name: name for name in _ORDER}, "the verdict")
