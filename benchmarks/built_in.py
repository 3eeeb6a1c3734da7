"""The built-in model and its vectors, and sbert on ONNX, beside the libraries that they replace."""

from collections.abc import Callable, Iterator
from functools import cache, partial

import corpora
import numpy as np
from report import ours, row
from scipy.stats import spearmanr
from sklearn.metrics import roc_auc_score
from threadpoolctl import threadpool_limits
from timing import Job, Race, seconds

import textsim
from textsim.resources import word_pieces
from textsim.resources.encoders import cache as embedding_cache

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
ONNX = 'sbert(model="Xenova/all-MiniLM-L6-v2", backend="onnx", quantized=True)'
CROSS_ENCODERS = {
    "stsb-roberta-base": 'cross-encoder(model="cross-encoder/stsb-roberta-base")',
    "nli-deberta-v3-xsmall": "entailment",
}
_ROUNDS = 7


@cache
def minilm() -> Job:
    from sentence_transformers import SentenceTransformer  # seconds that other groups do not need

    return partial(cosines, partial(SentenceTransformer(MINILM).encode, normalize_embeddings=True))


def _model2vec() -> Job:
    """On textsim's own table, with the tokenizer of BERT over its pieces."""
    from model2vec import StaticModel
    from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

    pieces = (word_pieces.FOLDER / "pieces.txt").read_text("ascii").split()
    numbers = {piece: number for number, piece in enumerate([*pieces, "[UNK]"])}
    tokenizer = Tokenizer(models.WordPiece(numbers, continuing_subword_prefix="#"))
    tokenizer.normalizer = normalizers.BertNormalizer()
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    table, scales = (np.load(word_pieces.FOLDER / name) for name in ("vectors.npy", "scales.npy"))
    vectors = np.vstack([table * scales[:, None], 0 * table[:1]])
    model = StaticModel(vectors, tokenizer, normalize=True)
    return partial(cosines, partial(model.encode, use_multiprocessing=False))


def cosines(encode: Callable[[list[str]], np.ndarray], a: list[str], b: list[str]) -> np.ndarray:
    vectors = encode(a + b)  # one call, so that it can sort all the texts by length
    return np.einsum("ij,ij->i", vectors[: len(a)], vectors[len(a) :])


def singly(job: Callable[[str, str], object]) -> Job:
    return lambda a, b: list(map(job, a, b))


def race_unlike(
    peer: Job, own: Job, peers_pairs: int, own_pairs: int, pairs: corpora.Pairs | None = None
) -> Race:
    """The two give different values, so each takes as many pairs as it needs for a steady time."""
    times = np.empty((_ROUNDS + 1, 2))
    for turn, side in np.ndindex(times.shape):
        job, count = (own, own_pairs) if side else (peer, peers_pairs)
        a, b = (
            texts[turn :: len(texts) // count][:count] for texts in pairs or corpora.sentences()
        )
        embedding_cache.memory.clear()
        times[turn, side] = seconds(partial(job, a, b)) / len(a)
    return Race.of(times[1:])  # the first round loads and compiles


def built_in() -> Iterator[str]:
    encoder, name = minilm(), "MiniLM in sentence-transformers"
    with threadpool_limits(1):
        found = race_unlike(encoder, ours(textsim.load()), 200, 20_000)
        yield row("The built-in model, sentences", name, found)
        one_call = singly(lambda a, b: encoder([a], [b]))
        found = race_unlike(one_call, singly(textsim.similarity), 100, 4000)
        yield row("The built-in model, one call a pair", name, found)
        found = race_unlike(_model2vec(), ours("static-embedding"), 20_000, 20_000)
        yield row("`static-embedding`, sentences", "model2vec on the same table", found)
    yield row("sbert on ONNX, quantized", name, race_unlike(encoder, ours(ONNX), 200, 200))


def accuracy() -> Iterator[str]:
    def correlations(rated: corpora.Rated) -> list[float]:
        (a, b), ratings = rated
        form = textsim.measure("char-ngrams")
        forms = [form, form.with_corpus(list(dict.fromkeys(a + b)))]
        scores = textsim.score([textsim.load(), "static-embedding", *forms, "sbert", ONNX], a, b)
        return [spearmanr(column, ratings).statistic for column in scores.T]

    def line(name: str, values: np.ndarray) -> str:
        return f"| {name} | " + " | ".join(f"{r:.3f}" for r in values) + " |"

    yield "\n| Ratings | Built-in | Its cosine | `char-ngrams` | with idf | MiniLM | on ONNX |"
    yield "|---|" + "--:|" * 6
    yield line("STS Benchmark, test", correlations(corpora.sts_benchmark()))
    english = {name: correlations(rated) for name, rated in corpora.other_english().items()}
    yield from map(line, english, english.values())
    yield line(f"The mean of these {len(english)}", np.mean(list(english.values()), axis=0))


def changes() -> Iterator[str]:
    """The neural models are slow, so all get every fourth row."""
    text, same, changed = (column[::4] for column in corpora.demetr())
    a, b, labels = (column[::4] for column in corpora.unseen_paws())
    yield "\n| Model | The paraphrase comes first | PAWS, AUC |\n|---|--:|--:|"
    models = {"Built-in": "built-in", "Its cosine": "static-embedding", "MiniLM": "sbert"}
    for name, spec in (models | CROSS_ENCODERS).items():
        first = np.mean(textsim.score(spec, same, text) > textsim.score(spec, changed, text))
        yield f"| {name} | {first:.2f} | {roc_auc_score(labels, textsim.score(spec, a, b)):.2f} |"
