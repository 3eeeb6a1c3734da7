"""sbert against sentence-transformers, with nothing cached and with a warm cache on disk."""

import statistics
import tempfile
import time
from collections.abc import Iterator

import corpora
import numpy as np
from report import ours, row
from timing import Job, Race

from textsim.measures.meaning.encoders import SBERT
from textsim.resources.encoders import cache as embedding_cache

_PAIRS, _ROUNDS = 150, 5


def sbert() -> Iterator[str]:
    from sentence_transformers import SentenceTransformer  # seconds that other groups do not need

    model = SentenceTransformer(SBERT().model)

    def peer(a: list[str], b: list[str]) -> np.ndarray:
        vectors = model.encode(a + b)  # one call, so that it can sort all the texts by length
        return model.similarity_pairwise(vectors[: len(a)], vectors[len(a) :]).numpy().clip(0)

    # An unknown token lowers textsim's score on purpose, and the window is beyond these sentences.
    pairs = [pair for pair in zip(*corpora.sentences(), strict=True) if "".join(pair).isascii()]
    times = []
    with tempfile.TemporaryDirectory() as folder:
        # The first call on a cache fills it, so the cold time includes the writing.
        cached = ours(SBERT(cache=folder))
        for job in (peer, cached):
            job(["Loading is"], ["not timed."])
        for turn in range(_ROUNDS):
            a, b = map(list, zip(*pairs[turn :: len(pairs) // _PAIRS][:_PAIRS], strict=True))
            runs = [_timed(job, a, b) for job in (peer, cached, cached)]
            for _, found in runs[1:]:
                np.testing.assert_allclose(found, runs[0][1], rtol=0, atol=1e-5)
            times.append([seconds for seconds, _ in runs])
    for work, column in (("distinct sentences", 1), ("a warm cache on disk", 2)):
        rounds = [(turn[0], turn[column], turn[0] / turn[column]) for turn in times]
        found = Race(*map(statistics.median, zip(*rounds, strict=True)))
        yield row(f"sbert, {work}", "sentence-transformers", found)


def _timed(job: Job, a: list[str], b: list[str]) -> tuple[float, np.ndarray]:
    """Not `timing.race`, whose repeats would come from memory, and which wants double precision."""
    embedding_cache.memory.clear()
    start = time.perf_counter()
    scores = job(a, b)
    return (time.perf_counter() - start) / len(a), np.asarray(scores)
