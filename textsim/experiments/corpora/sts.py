"""The sentence pairs of SemEval 2012, and the STS Benchmark."""

import numpy as np

from .corpus_files import CorpusFiles
from .dataset import Dataset, Part

_TRAINING_SETS = ("MSRpar", "MSRvid", "SMTeuroparl")
_SURPRISE_SETS = ("OnWN", "SMTnews")


def sts2012(files: CorpusFiles) -> Dataset:
    test = [_set(files, "test-gold", name) for name in _TRAINING_SETS + _SURPRISE_SETS]
    return Dataset("sts2012", test, train=[_set(files, "train", name) for name in _TRAINING_SETS])


def stsb(files: CorpusFiles) -> Dataset:
    test, train, dev = ([_split(files, name)] for name in ("test", "train", "dev"))
    return Dataset("stsb", test, train, dev)


def _set(files: CorpusFiles, folder: str, name: str) -> Part:
    ending = f"*{name}.txt" if name in _SURPRISE_SETS else f"{name}.txt"  # some drop "surprise."
    texts, gold = (files.one(f"{folder}/STS.{kind}.{ending}") for kind in ("input", "gs"))
    pairs = texts.rows(2)
    a, b = map(list, zip(*pairs.values(), strict=True))
    return Part(name, a, b, gold.ratings(len(pairs), texts), list(map(str, pairs)))


def _split(files: CorpusFiles, name: str) -> Part:
    file = files.one(f"sts-{name}.csv")
    rows = file.rows(7)  # some go on to credit their sources
    ratings = [file.rating(row[4], n) for n, row in rows.items()]
    *_, a, b = map(list, zip(*rows.values(), strict=True))
    return Part("stsb", a, b, np.array(ratings), list(map(str, rows)))
