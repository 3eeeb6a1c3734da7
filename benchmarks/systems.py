"""Corpus scores on WMT22's German-to-English systems, beside sacreBLEU."""

import json
import time
from collections.abc import Iterator
from functools import partial

import corpora
import numpy as np
import sacrebleu
from report import row
from sacrebleu.tokenizers import tokenizer_13a, tokenizer_re, tokenizer_ter
from timing import Race, new_process, seconds

import textsim
from textsim.files.segments import read_lines

_CACHING = (
    tokenizer_13a.Tokenizer13a,
    tokenizer_re.TokenizerRegexp,
    tokenizer_ter.TercomTokenizer,
)


def _one_system(name: str) -> Race:
    """A round for each system."""
    outputs, references = (list(map(read_lines, paths)) for paths in corpora.wmt22())
    by_segment, times = list(zip(*references, strict=True)), []
    for hypotheses in outputs:
        peer = partial(getattr(sacrebleu, f"corpus_{name}"), hypotheses, references)
        ours = partial(textsim.corpus_score, name, hypotheses, by_segment, workers=1)
        for tokenizer in _CACHING:
            tokenizer.__call__.cache_clear()
        start, expected = time.perf_counter(), peer().score
        taken = time.perf_counter() - start
        np.testing.assert_allclose(100 * ours().raw, expected, rtol=0, atol=1e-9)
        times.append([taken, np.median([seconds(ours) for _ in range(3)])])
    return Race.of(np.array(times) / len(by_segment))


def _commands(names: list[str]) -> Race:
    outputs, references = corpora.wmt22()
    rounds = 1 if "ter" in names else 3  # the peer takes minutes with TER
    peer = "-m", "sacrebleu", *references, "-i", *outputs, "-m", *names, "--paired-bs", "-f", "text"
    ours = ["-m", "textsim", "corpus-score", *outputs, "--workers", 1, "--json"]
    ours += [*(f"-r{path}" for path in references), *(f"-m{name}" for name in names)]
    assert len(json.loads(new_process(*ours)[2])["rows"]) == len(outputs) * len(names)
    times = [[new_process(*command)[0] for command in (peer, ours)] for _ in range(rounds)]
    return Race.of(np.array(times) / len(outputs) / len(read_lines(outputs[0])))


def corpus_scores() -> Iterator[str]:
    for name in ("BLEU", "chrF", "TER"):
        yield row(f"Corpus {name}, two references", "sacreBLEU", _one_system(name.lower()))
    for names in (["BLEU", "chrF"], ["BLEU", "chrF", "TER"]):
        work = f"Nine systems with paired tests, the whole command: {', '.join(names)}"
        yield row(work, "sacreBLEU", _commands([name.lower() for name in names]))
