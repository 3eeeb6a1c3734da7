"""Corpora in many files, written and read by other libraries than textsim."""

import bz2
import csv
import gzip
import json
import lzma
import random
from io import TextIOWrapper
from pathlib import Path

import pyarrow
import pyarrow.parquet

WORDS = [f"{a}{b}{c}" for a in "bdfgklmnprst" for b in ("a", "e", "io", "ou") for c in "lmnrstx"]


def _zstd(path, mode):
    stream = (pyarrow.output_stream if mode == "w" else pyarrow.input_stream)(path, "zstd")
    return TextIOWrapper(stream, "utf-8", newline="")


def _opened(path, mode):
    if path.suffix == ".zst":
        return _zstd(path, mode)
    opener = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}.get(path.suffix, open)
    return opener(path, f"{mode}t", encoding="utf-8", newline="")


def write_shard(path, records):
    (path := Path(path)).parent.mkdir(parents=True, exist_ok=True)
    if ".parquet" in path.suffixes:
        table = pyarrow.Table.from_pylist(records).replace_schema_metadata({"origin": "a test"})
        return pyarrow.parquet.write_table(table, path, compression="zstd")
    with _opened(path, "w") as file:
        if ".csv" in path.suffixes:
            (writer := csv.DictWriter(file, list(records[0]))).writeheader()
            writer.writerows(records)
        else:
            file.writelines(json.dumps(record) + "\n" for record in records)


def read_shard(path):
    if ".parquet" in (path := Path(path)).suffixes:
        return pyarrow.parquet.read_table(path).to_pylist()
    with _opened(path, "r") as file:
        return list(csv.DictReader(file) if ".csv" in path.suffixes else map(json.loads, file))


def write_shards(folder, texts, suffix=".parquet", count=4):
    """Row n has the id "dn"."""
    records, size = (
        [{"id": f"d{n}", "text": t} for n, t in enumerate(texts)],
        -(-len(texts) // count),
    )
    for start in range(0, len(texts), size):
        write_shard(Path(folder, f"part-{start // size}{suffix}"), records[start : start + size])
    return Path(folder)


def read_shards(folder):
    return [record for path in sorted(Path(folder).iterdir()) for record in read_shard(path)]


def documents(count, seed=0):
    """Of all lengths, with copies, reposts and edits of each other."""
    draw, found = random.Random(seed), ["", "?", "👍", "Owl", "owl!", "red fox", "Red fox."]

    def sentence():
        return " ".join(draw.choices(WORDS, k=draw.randrange(3, 15))).capitalize() + "."

    def edited(text):
        rate = draw.choice([0.01, 0.03, 0.1])
        return " ".join(draw.choice(WORDS) if draw.random() < rate else w for w in text.split(" "))

    changes = str, str.upper, edited, edited, "{}\nShare this".format, lambda text: text[:-40]
    while len(found) < count:
        new = "\n".join(sentence() for _ in range(draw.choice([1, 2, 7, 8, 15, 30])))
        found.append(draw.choice(changes)(draw.choice(found)) if draw.random() < 0.4 else new)
    draw.shuffle(found)
    return [text.strip() for text in found]
