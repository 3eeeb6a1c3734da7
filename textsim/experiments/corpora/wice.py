"""WiCE (Kamoi et al. 2023): claims from Wikipedia, with the sentences that support them."""

from typing import NamedTuple

from .corpus_files import CorpusFiles

LAYOUT = "dev.jsonl or dev.jsonl.gz, from WiCE's entailment_retrieval/claim"


class Claim(NamedTuple):
    text: str
    sentences: list[str]  # of the page that it cites
    supporting: list[set[int]]  # each set is one annotator's


def wice(files: CorpusFiles) -> list[Claim]:
    """Those that something supports."""
    with files.one("dev.jsonl*").json_lines("WiCE's file of claims") as rows:
        return [
            Claim(row["claim"], row["evidence"], list(map(set, row["supporting_sentences"])))
            for row in rows
            if any(row["supporting_sentences"])
        ]
