"""What the encoders that textsim learns from make of some texts."""

import hashlib
from collections.abc import Callable, Iterator
from functools import cache, partial

import numpy as np
import torch
from sentence_transformers import SentenceTransformer
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from textsim.resources.folders import cache_folder

# The first is the better judge of paraphrases, and the second of subjects.
TEACHERS = (
    "sentence-transformers/paraphrase-MiniLM-L6-v2",
    "sentence-transformers/all-MiniLM-L6-v2",
)
# The first knows more words, and the second makes other mistakes.
MULTILINGUAL = (
    "sentence-transformers/LaBSE",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
)
RATER = "cross-encoder/stsb-distilroberta-base"


@cache
def teacher(name: str) -> SentenceTransformer:
    return SentenceTransformer(name).to(torch.bfloat16)


def encoded(name: str, texts: list[str]) -> np.ndarray:
    """A unit vector for each text."""
    return _kept(name, texts, 20_000, partial(_encoded, name))


def judged(name: str, pairs: list[tuple[str, str]]) -> np.ndarray:
    """A cross-encoder's logits for each pair."""
    return _kept(name, pairs, 2000, partial(_judged, name))


def _kept(name: str, items: list, at_a_time: int, ask: Callable[[list], np.ndarray]) -> np.ndarray:
    """The answers are kept in the cache, so a stopped run can go on."""
    parts = []
    for start in range(0, len(items), at_a_time):
        some = items[start : start + at_a_time]
        key = hashlib.sha256(ascii((name, some)).encode()).hexdigest()[:16]
        path = cache_folder() / "teachers" / f"{key}.npy"
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            with torch.inference_mode():
                np.save(path, ask(some))
        parts.append(np.load(path))
    return np.concatenate(parts)


def _encoded(name: str, texts: list[str]) -> np.ndarray:
    model = teacher(name)
    vectors = np.empty((len(texts), model.get_embedding_dimension()), np.float16)
    for rows, ids in _by_length(model.tokenizer(texts, truncation=True)["input_ids"]):
        ids = ids.to(model.device)
        pooled = model({"input_ids": ids, "attention_mask": torch.ones_like(ids)})
        vectors[rows] = torch.nn.functional.normalize(pooled["sentence_embedding"].float()).cpu()
    return vectors


@cache
def _cross_encoder(name: str) -> torch.nn.Module:
    """In whole numbers it is twice as fast on a CPU, and its logits correlate at .97."""
    model = AutoModelForSequenceClassification.from_pretrained(name).eval()
    whole = {torch.nn.Linear: torch.ao.quantization.per_channel_dynamic_qconfig}
    return torch.ao.quantization.quantize_dynamic(model, whole)


def _judged(name: str, pairs: list[tuple[str, str]]) -> np.ndarray:
    model = _cross_encoder(name)
    tokens = AutoTokenizer.from_pretrained(name)(*map(list, zip(*pairs, strict=True)))["input_ids"]
    logits = np.empty((len(pairs), model.config.num_labels), np.float32)
    for rows, ids in _by_length(tokens):
        logits[rows] = model(ids).logits.numpy()
    return logits


def _by_length(tokens: list[list[int]]) -> Iterator[tuple[np.ndarray, torch.Tensor]]:
    """Texts with the same number of tokens go together, so that nothing is padding."""
    lengths = np.array(list(map(len, tokens)))
    for length in np.unique(lengths):
        alike = np.flatnonzero(lengths == length)
        for rows in np.array_split(alike, 1 + len(alike) * length // 1024):
            yield rows, torch.tensor([tokens[row] for row in rows])
