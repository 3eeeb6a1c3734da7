"""Measures on neural encoders."""

import json
import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from rapidfuzz.distance import Indel, LCSseq

from ...basics.arrays import Array, Floats, Indices
from ...basics.errors import InputError
from ...basics.paths import is_path
from ...basics.validation import check_choice, check_flag, whole_number
from ...resources.encoders.cache import Coverage, Embedder, Embedding, embeddings
from ...resources.encoders.inference import InferenceModel
from ...resources.encoders.layers import best_layer
from ...resources.encoders.models import SentenceEncoder, TokenEncoder
from ...resources.encoders.onnx import OnnxEncoder
from ...resources.encoders.pairs import PairEncoder
from ...resources.encoders.tensorflow_hub import HubEncoder
from ...resources.folders import cache_folder
from ...text.batch import Batch, Pairs
from ...text.edit_scores import edit_scores
from ...text.inputs import TextLike
from ..builtin import BuiltInMeasure, ratio
from ..limits import Limit
from ..registry import built_in
from ..traits import Cost, Embedded, Parallel, Traits
from .tables import in_parts

_AS_GOOD_AS_ONE = 1 - 1e-6  # single precision
_TOKENS_AT_A_TIME, _PAIRS_AT_A_TIME = 1024, 4096
_SHORT_PREMISE = 64  # tokens. Models of inference are trained on a sentence or two.
_TOKEN_BY_TOKEN = Limit(1_000_000**2, "Compare the texts in parts, or use sbert.")
_PART_BY_PART = Limit(30_000**2, "Pass one sentence as text a, and the closest passage as text b.")


class _Coverages(NamedTuple):
    """What a model knows of each of many texts."""

    known: Indices
    totals: Indices
    unknown: list[tuple[str, ...]]

    @classmethod
    def of(cls, texts: list[Coverage]) -> Self:
        known = np.array([text.known for text in texts])
        unknown = [text.unknown for text in texts]
        return cls(known, known + list(map(len, unknown)), unknown)

    def ceilings(self, left: Indices, right: Indices) -> Floats:
        """The lesser share of a text's tokens that are known, or are in the other text too."""
        a, all_a = self.known[left], self.totals[left]
        b, all_b = self.known[right], self.totals[right]
        shared = np.zeros(len(left))
        both = (a < all_a) & (b < all_b)
        unknown = ([self.unknown[text] for text in side[both]] for side in (left, right))
        shared[both] = edit_scores(LCSseq.similarity, *unknown)
        shares = np.minimum(ratio(a + shared, all_a), ratio(b + shared, all_b))
        return np.where((a > 0) & (b > 0), shares, 0.0)


@dataclass(frozen=True, kw_only=True)
class EncoderMeasure(BuiltInMeasure):
    """A model's value, lowered only where the model is blind to a difference."""

    model: str

    # Large chunks give the model batches of like length; Ctrl-C is heard between those.
    _cost = Cost(linear=2)

    def __post_init__(self) -> None:
        if not self._is_loaded:
            self._set(model=_name_or_path("model", self.model, "a model's name or folder"))
        device = getattr(self, "device", None)
        if device is not None and not isinstance(device, str):
            raise TypeError(f'device must be a string such as "cpu" or "cuda:0", not {device!r}.')

    @property
    def _is_loaded(self) -> bool:
        """Whether `model` is the network itself, and not its name."""
        return False

    def __textsim_traits__(self) -> Traits:
        local = ("device", "cache")
        return Traits(self._cost, Parallel.ON_REQUEST, resources=(self.model,), local=local)

    def _compare(self, pairs: Pairs) -> Floats:
        values, ceilings = self._values(pairs)
        scores = np.clip(values.astype(np.float64), 0, ceilings)
        # The tokenizer may have dropped what differs: an accent, a vowel sign, a rare symbol.
        for row in np.flatnonzero(scores >= _AS_GOOD_AS_ONE):
            a, b = (pairs.batch.strings[side[row]] for side in (pairs.left, pairs.right))
            if a != b:
                x, y = _letters(a), _letters(b)
                [scores[row]] = edit_scores(Indel.normalized_similarity, [x], [y])
        return scores

    def _values(self, pairs: Pairs) -> tuple[Array, Floats]:
        """The model's values, and the most that unknown tokens let each pair score."""
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class EmbeddingMeasure(EncoderMeasure):
    """Each text is encoded on its own; by default to one vector, and compared by the cosine."""

    cache: bool | str = False

    symmetric = True

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.cache, bool):
            self._set(cache=_name_or_path("cache", self.cache, "True, False or a folder"))

    def __textsim_traits__(self) -> Traits:
        route = Embedded(self._stacked, None, self._restore, self._notes, self._edition)
        return super().__textsim_traits__()._replace(route=route, encode=self._encode)

    def raw(self, a: TextLike, b: TextLike) -> float:
        return float(self._values(Pairs.of(a, b))[0].item())

    @property
    def _encoder(self) -> Embedder:
        raise NotImplementedError

    @property
    def _edition(self) -> int:
        return 0

    def _values(self, pairs: Pairs) -> tuple[Array, Floats]:
        _, coverages = pairs.batch.analysis(self._embedded)
        return self._similarities(pairs), coverages.ceilings(pairs.left, pairs.right)

    def _similarities(self, pairs: Pairs) -> Array:
        rows = pairs.batch.analysis(self._stacked)

        def cosines(left: Indices, right: Indices) -> Any:
            return np.einsum("ij,ij->i", rows[left], rows[right])

        return in_parts(cosines, _PAIRS_AT_A_TIME, pairs.left, pairs.right)

    def _notes(self, batch: Batch) -> list[str]:
        return [json.dumps(text.coverage) for text in batch.analysis(self._encode)]

    def _restore(self, batch: Batch, vectors: Array, notes: list[str]) -> None:
        coverages = (Coverage(known, tuple(unknown)) for known, unknown in map(json.loads, notes))
        batch.assume(self._encode, list(map(Embedding, vectors[:, None], coverages)))

    def _encode(self, batch: Batch) -> list[Embedding]:
        if self._is_loaded:  # it may be trained further between two calls, so nothing is kept
            distinct = list(dict.fromkeys(map(str, batch.strings)))
            by_text = dict(zip(distinct, self._encoder.embed(distinct), strict=True))
            return [by_text[text] for text in batch.strings]
        folder = cache_folder() if self.cache is True else Path(self.cache) if self.cache else None
        return embeddings(self._encoder, list(map(str, batch.strings)), folder)

    def _embedded(self, batch: Batch) -> tuple[list[Array], _Coverages]:
        texts = batch.analysis(self._encode)
        return [text.vectors for text in texts], _Coverages.of([text.coverage for text in texts])

    def _stacked(self, batch: Batch) -> Array:
        by_text, _ = batch.analysis(self._embedded)
        rows = np.zeros((len(by_text), max(vectors.shape[1] for vectors in by_text)), np.float32)
        for number, vectors in enumerate(by_text):
            if len(vectors):
                rows[number] = vectors[0]
        return rows


@built_in("sbert")
class SBERT(EmbeddingMeasure):
    """The cosine between sentence embeddings, from any model of sentence-transformers.

    Formula: the cosine, or 0 if it is negative; `raw` gives the cosine itself. A text longer than
    the model's window is cut into pieces. Their unit vectors are averaged, weighted by the number
    of tokens. Unknown tokens limit the score: it cannot exceed the fraction of either text's tokens
    that are known to the model or also occur in the other text. `prompt` goes before every piece.
    `revision` is a branch, tag or commit on the hub. `backend="onnx"` runs the model's ONNX file
    without torch, or its 8-bit one with `quantized`. In Python, `model` may be a loaded
    SentenceTransformer.
    Cost: a pass of the model for each distinct text; with `cache`, only for a new one.
    Source: Reimers and Gurevych (2019).

    >>> round(SBERT().similarity("The film was great.", "I loved the movie."), 2)
    0.79
    """

    model: Any = "sentence-transformers/all-MiniLM-L6-v2"
    device: str | None = None
    prompt: str | None = None
    revision: str | None = None
    backend: str = "torch"
    quantized: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        check_choice("backend", self.backend, ("torch", "onnx"))
        check_flag("quantized", self.quantized)
        for name, value in (("prompt", self.prompt), ("revision", self.revision)):
            if not isinstance(value, str | None):
                raise TypeError(f"{name} must be a string, not {value!r}.")
        if self.quantized and self.backend != "onnx":
            raise InputError(
                'quantized works only with ONNX files. Add backend="onnx", or leave quantized out.'
            )
        if self.backend == "onnx" and self.device not in (None, "cpu"):
            raise InputError('backend="onnx" runs on the CPU. Leave device out.')
        if self._is_loaded and (
            self.device or self.revision or self.cache or self.backend != "torch"
        ):
            raise InputError(
                "A loaded model is used as it is, so device, revision, backend and cache do not "
                "apply. Leave them out, or give the model's name or folder."
            )

    @property
    def _is_loaded(self) -> bool:
        library = sys.modules.get("sentence_transformers")
        return isinstance(self.model, getattr(library, "SentenceTransformer", ()))

    @property
    def _encoder(self) -> Embedder:
        if self.backend == "onnx":
            return OnnxEncoder(self.model, self.quantized, self.revision, self.prompt)
        return SentenceEncoder(self.model, self.device, self.revision, self.prompt)

    @property
    def _edition(self) -> int:
        return 1 if self.backend == "onnx" else 0


@built_in("use")
class USE(EmbeddingMeasure):
    """The cosine between Universal Sentence Encoder vectors, with a model from a URL or a folder.

    Formula: the cosine, or 0 if it is negative; `raw` gives the cosine itself. A text of more than
    `window` words is cut into pieces, whose unit vectors are averaged, weighted by the number of
    words. Tested on small models of the same form, and not on the real weights.
    Cost: a pass of the model for each distinct text; with `cache`, only for a new one.
    Source: Cer et al. (2018).

    >>> print(USE(model="models/use-4", cache=True))
    use(model="models/use-4", cache=True)
    """

    model: str = "https://tfhub.dev/google/universal-sentence-encoder/4"
    window: int = 256

    def __post_init__(self) -> None:
        super().__post_init__()
        self._set(window=whole_number("window", self.window))

    @property
    def _encoder(self) -> Embedder:
        return HubEncoder(self.model, self.window)


@built_in("bertscore")
class BERTScore(EmbeddingMeasure):
    """How close each token, in its context, is to its best match in the other text.

    Formula: precision is the mean over a's tokens of the greatest cosine with a token of b, recall
    the same for b's, and F their harmonic mean; without idf or rescaling. For about sixty common
    models, the default `layer` is the one that the bert-score package uses. For a model trained by
    sentence-transformers, it is the last layer. For any other model you must give `layer`, where -1
    is the last. A text longer than the model's window is encoded in pieces, but matched as a whole.
    Unknown tokens limit the score as in sbert.
    Cost: a pass of the model for each distinct text, and |a| |b| for a pair.
    Source: Zhang, Kishore, Wu, Weinberger and Artzi (2020).

    >>> small = BERTScore(model="sentence-transformers/all-MiniLM-L6-v2")
    >>> round(small.similarity("The film was great.", "I loved the movie."), 2)
    0.71
    """

    model: str = "FacebookAI/roberta-base"
    device: str | None = None
    layer: int | None = None
    score: str = "f"

    _cost = Cost(linear=10)  # a chunk holds a vector for each of its tokens

    def __post_init__(self) -> None:
        super().__post_init__()
        check_choice("score", self.score, ("f", "precision", "recall"))
        self._set(symmetric=self.score == "f")
        if self.layer is not None:
            self._set(layer=whole_number("layer", self.layer, -1))

    def __textsim_traits__(self) -> Traits:
        return super().__textsim_traits__()._replace(route=None)

    @property
    def _encoder(self) -> Embedder:
        best = best_layer(self.model)
        return TokenEncoder(self.model, self.device, best if self.layer is None else self.layer)

    def _values(self, pairs: Pairs) -> tuple[Array, Floats]:
        _TOKEN_BY_TOKEN.check_texts(self, "characters", *pairs.sides(pairs.batch.texts))
        return super()._values(pairs)

    def _similarities(self, pairs: Pairs) -> Array:
        by_text, _ = pairs.batch.analysis(self._embedded)
        precision, recall = np.transpose(list(map(_best_matches, *pairs.sides(by_text))))
        f = ratio(2 * precision * recall, precision + recall)
        scores: Array = {"f": f, "precision": precision, "recall": recall}[self.score]
        return scores


@built_in("cross-encoder")
class CrossEncoder(EncoderMeasure):
    """The score from a transformer model that reads both texts together.

    Formula: the logistic function of the model's logit; `raw` gives what sentence-transformers'
    `predict` does. If b has over 128 tokens and is over twice as long as a, its best passage gives
    the score. Other pairs that are longer than the model's window are cut into parts, and
    corresponding parts are paired. Their scores are averaged, weighted by the number of tokens.
    Unknown tokens limit the score as in sbert.
    Cost: a pass of the model for each distinct pair; for a long b, a pass for each passage.
    Source: Devlin, Chang, Lee and Toutanova (2019); Reimers and Gurevych (2019).

    >>> ranker = CrossEncoder(model="cross-encoder/ms-marco-MiniLM-L6-v2")
    >>> round(ranker.similarity("When do owls hunt?", "Most owls hunt at night."), 2)
    1.0
    """

    model: str = "cross-encoder/stsb-roberta-base"
    device: str | None = None

    _cost = Cost(linear=5)

    def raw(self, a: TextLike, b: TextLike) -> float:
        x, y = map(str, Pairs.of(a, b).batch.strings)
        return PairEncoder(self.model, self.device).judge([(x, y)])[0].raw

    def _values(self, pairs: Pairs) -> tuple[Array, Floats]:
        sides = (map(str, side) for side in pairs.sides(pairs.batch.strings))
        judgements = PairEncoder(self.model, self.device).judge(list(zip(*sides, strict=True)))
        scores, _, coverages = zip(*judgements, strict=True)
        return np.array(scores), _pair_ceilings(coverages)


@built_in("entailment")
class Entailment(EncoderMeasure):
    """How far b supports a, by a model of natural language inference.

    Formula: the probability that b, as the premise, entails a. With `score="consistency"`, it is 1
    minus the probability that b contradicts a. `raw` gives the probability of entailment minus that
    of contradiction, from -1 to 1. If b has over 64 tokens and is over twice as long as a, or the
    pair is longer than the model's window, b is read in passages. Its best passage gives the
    entailment, and those that share most with a give the contradiction. A long a is cut into parts,
    whose results are averaged, weighted by the number of tokens. A part counts as entailed if b
    contains it word for word. Unknown tokens limit the score as in sbert.
    Cost: a pass of the model for each distinct pair; for a long b, a pass for each passage.
    Source: Bowman, Angeli, Potts and Manning (2015); for long texts, after Laban et al. (2022).

    >>> source = "The drug lowered blood pressure in all patients."
    >>> round(Entailment().similarity("The drug had an effect.", source), 1)
    1.0
    >>> round(Entailment().raw("The drug did not lower blood pressure.", source), 1)
    -1.0
    """

    model: str = "cross-encoder/nli-deberta-v3-xsmall"
    device: str | None = None
    score: str = "entailment"

    _cost = Cost(linear=5)

    def __post_init__(self) -> None:
        super().__post_init__()
        check_choice("score", self.score, ("entailment", "consistency"))

    def raw(self, a: TextLike, b: TextLike) -> float:
        entailment, contradiction, _ = self._inferred(Pairs.of(a, b))
        return float((entailment - contradiction).item())

    def _compare(self, pairs: Pairs) -> Floats:
        # Here a 1 for different texts is no blindness: b may say far more than a.
        entailment, contradiction, ceilings = self._inferred(pairs)
        return np.clip(entailment if self.score == "entailment" else 1 - contradiction, 0, ceilings)

    def _inferred(self, pairs: Pairs) -> tuple[Floats, Floats, Floats]:
        a, b = (list(map(str, side)) for side in pairs.sides(pairs.batch.strings))
        _PART_BY_PART.check_texts(self, "characters", a, b)
        model = InferenceModel(self.model, self.device, _SHORT_PREMISE)
        inferences = model.infer(list(zip(a, b, strict=True)))
        entailment, contradiction, coverages = zip(*inferences, strict=True)
        return np.array(entailment), np.array(contradiction), _pair_ceilings(coverages)


def _pair_ceilings(coverages: Sequence[tuple[Coverage, Coverage]]) -> Floats:
    left = 2 * np.arange(len(coverages))
    return _Coverages.of([text for pair in coverages for text in pair]).ceilings(left, left + 1)


def _best_matches(a: Array, b: Array) -> tuple[float, float]:
    """Precision and recall. As in bert-score, a marker such as [CLS] can be a token's match."""
    if not len(a) or not len(b):
        return 0.0, 0.0
    best_a, best_b = np.zeros(len(a)), np.zeros(len(b))
    for rows, columns in product(_blocks(a), _blocks(b)):
        cosines = a[rows, :-1] @ b[columns, :-1].astype(np.float64).T
        best_a[rows] = np.maximum(best_a[rows], cosines.max(axis=1))
        best_b[columns] = np.maximum(best_b[columns], cosines.max(axis=0))
    return best_a[a[:, -1] > 0].mean(), best_b[b[:, -1] > 0].mean()


def _blocks(tokens: Array) -> list[slice]:
    starts = range(0, len(tokens), _TOKENS_AT_A_TIME)
    return [slice(start, start + _TOKENS_AT_A_TIME) for start in starts]


def _letters(text: str) -> str:
    return "".join(text.casefold().split())


def _name_or_path(name: str, value: object, expected: str) -> str:
    if not is_path(value) or value == "":
        raise TypeError(f"{name} must be {expected}, not {value!r}.")
    return os.path.expanduser(value)
