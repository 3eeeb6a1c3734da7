"""sentence-transformers' models: a vector for a text, or one for each of its tokens."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from ...basics.arrays import Array
from ...basics.errors import InputError
from ...basics.extras import extra
from ..loading import once
from .cache import Coverage, Embedding
from .loading import checked_device, finding, folder_version, model_kind, torch, unmapped, version
from .pieces import Piece, fitting, piece_by_piece
from .tokens import Tokens

_NO_VECTORS = np.zeros((0, 1), np.float32)


@once
def loaded(
    kind: str, name: str, device: str | None, revision: str | None = None
) -> tuple[Any, Tokens]:
    torch()
    load = getattr(extra("sentence_transformers", "encoders"), kind)
    device = checked_device(device)
    with finding(name, revision):
        # No parameter may allow a model's own code, or a model file could run it.
        model = load(name, device=device, revision=revision, trust_remote_code=False)
    folder_version(name)
    # In half precision, a score would depend on its batch by far more than 1e-5.
    return unmapped(model).eval(), Tokens.of(model, name)


def _pooled(vectors: list[Array], pieces: list[Piece]) -> Array:
    """One unit row, to which each piece adds its direction in proportion to its tokens."""
    return _unit(np.array([[piece.tokens for piece in pieces]]) @ _unit(np.array(vectors)))


def embedded(
    read: list[tuple[Piece, Coverage]],
    count: Callable[[str], int],
    capacity: int,
    run: Callable[[list[str]], Sequence[Array]],
    join: Callable[[list[Array], list[Piece]], Array] = _pooled,
) -> list[Embedding]:
    """Cuts each text into pieces that fit, runs a model on them, and joins each text's results."""
    by_text = [fitting(whole, count, capacity) for whole, _ in read]
    results = piece_by_piece(run, by_text)
    return [
        Embedding(join(vectors, pieces) if pieces else _NO_VECTORS, coverage)
        for vectors, pieces, (_, coverage) in zip(results, by_text, read, strict=True)
    ]


def _unit(rows: Array) -> Array:
    lengths = np.linalg.norm(rows, axis=1, keepdims=True)
    unit: Array = (rows / np.where(lengths > 0, lengths, 1)).astype(np.float32)
    return unit


def hidden_states(network: Any, ids: list[list[int]], padding: int | None) -> Any:
    """A transformer's states in every layer, for some texts' tokens padded to one length."""
    lengths = np.array(list(map(len, ids)))
    mask = np.arange(lengths.max()) < lengths[:, None]
    padded = np.full(mask.shape, padding or 0)
    padded[mask] = np.concatenate(ids)
    device = next(network.parameters()).device
    return network(
        input_ids=torch().tensor(padded, device=device),
        attention_mask=torch().tensor(mask.astype(np.int64), device=device),
        output_hidden_states=True,
    ).hidden_states


def check_encodes_texts(model: str, revision: str | None) -> None:
    if model_kind(model, revision) == "CrossEncoder":
        raise InputError(
            f"{model} is a cross-encoder or a classifier, and its vectors do not stand for whole "
            "texts. Use a sentence encoder; or, for a cross-encoder, the measure cross-encoder."
        )


@dataclass(frozen=True)
class SentenceEncoder:
    model: Any  # a name or a folder, or a user's SentenceTransformer
    device: str | None
    revision: str | None = None
    prompt: str | None = None  # None is the model's own

    def identity(self) -> object:
        prompted = () if self.prompt is None else (self.prompt,)
        return "sentences", version(self.model, self.revision), *prompted

    def embed(self, texts: list[str]) -> list[Embedding]:
        torch()
        if isinstance(self.model, str):
            check_encodes_texts(self.model, self.revision)
            model, tokens = loaded("SentenceTransformer", self.model, self.device, self.revision)
        else:
            model, tokens = self.model, _tokens_of(self.model, self.model.max_seq_length)

        def run(batch: list[str]) -> Any:
            size = len(batch)
            return model.encode(batch, prompt=self.prompt, batch_size=size, show_progress_bar=False)

        capacity = tokens.capacity(prompt=self.prompt)
        return embedded(tokens.read(texts), tokens.count, capacity, run)


@lru_cache(maxsize=1)
def _tokens_of(model: Any, window: int | None) -> Tokens:
    """`window` only keys the cache, since the model's owner may change it."""
    return Tokens.of(model, "The model")


@dataclass(frozen=True)
class TokenEncoder:
    """A row for each token: its unit vector, and then 1 if it is the text's and 0 if a marker."""

    model: str
    device: str | None
    layer: int | None  # None, for a sentence encoder, is the last, which it was trained for

    def identity(self) -> object:
        return "tokens", version(self.model), self.layer

    def embed(self, texts: list[str]) -> list[Embedding]:
        if self.layer is None and model_kind(self.model) != "SentenceTransformer":
            raise InputError(
                f"The best layer of {self.model} is not known, and the last is seldom the best. "
                f'Name one, as in bertscore(model="{self.model}", layer=9).'
            )
        model, tokens = loaded("SentenceTransformer", self.model, self.device)
        layers = getattr(getattr(model.transformers_model, "config", None), "num_hidden_layers", -1)
        if (self.layer or 0) > layers:
            raise InputError(
                f"{self.model} has {max(0, layers)} transformer layers. Choose a layer that it "
                "has, or another model."
            )
        # To a byte-level tokenizer, a word with no space before it is another token.
        space = " " if tokens.by_bytes else ""
        read = tokens.read([space + text.strip() for text in texts])
        return embedded(
            read, tokens.count, tokens.capacity(), self._run, lambda rows, _: np.concatenate(rows)
        )

    def _run(self, texts: list[str]) -> list[Array]:
        model, tokens = loaded("SentenceTransformer", self.model, self.device)
        encodings = tokens.tokenizer.encode_batch(texts)
        network = model.transformers_model
        if hasattr(network, "encoder") and hasattr(network, "decoder"):  # such as BART
            network = network.encoder
        with torch().inference_mode():
            ids = [encoding.ids for encoding in encodings]
            layers = hidden_states(network, ids, model.tokenizer.pad_token_id)
            states = layers[-1 if self.layer is None else self.layer]
            # T5 and mBART end in a norm, which bert-score keeps when it drops the upper layers.
            norm = getattr(network, "final_layer_norm", getattr(network, "layer_norm", None))
            if norm and states is not layers[-1]:
                states = norm(states)
        return [
            np.column_stack(
                [_unit(rows[: len(encoding)]), np.equal(encoding.special_tokens_mask, 0)]
            )
            for rows, encoding in zip(states.cpu().numpy(), encodings, strict=True)
        ]
