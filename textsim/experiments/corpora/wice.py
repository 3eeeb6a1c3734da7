"""WiCE (Kamoi et al. 2023): claims from Wikipedia, with the sentences that support them."""

import gzip
import json
import zlib
from typing import NamedTuple

from .storage import Storage

LAYOUT = "dev.jsonl or dev.jsonl.gz, from WiCE's entailment_retrieval/claim"


class Claim(NamedTuple):
    text: str
    sentences: list[str]  # of the page that it cites
    supporting: list[set[int]]  # each set is one annotator's


def wice(files: Storage) -> list[Claim]:
    """Those that something supports."""
    file = files.one("dev.jsonl*")
    try:
        data = gzip.decompress(file.read()) if file.name.endswith(".gz") else file.read()
        return [
            Claim(row["claim"], row["evidence"], list(map(set, row["supporting_sentences"])))
            for row in map(json.loads, data.splitlines())
            if any(row["supporting_sentences"])
        ]
    except (EOFError, KeyError, OSError, TypeError, ValueError, zlib.error) as error:
        raise file.malformed("it is not WiCE's file of claims") from error
