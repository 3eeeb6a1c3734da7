"""The paper's networks: fine-tuned BERT, and a CNN on BERT's states with and without an LSTM."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

import numpy as np

from ...basics.arrays import Floats, Indices, State
from ...basics.errors import InputError
from ...basics.extras import extra
from ...resources.encoders.loading import checked_device, torch
from ...text.sequences import offsets_of
from .base import Articles, Recipe, Training
from .epochs import Task, best_weights, seeded, set_weights
from .states import by_length, last_layers, piece_ids, pretrained

_DROPOUT = 0.1
_LSTM_WIDTH = 200  # in each direction


@dataclass(frozen=True, kw_only=True)
class Neural(Recipe):
    encoder: str = "google-bert/bert-base-uncased"
    bfloat16: bool = False
    batch: int = 32


@dataclass(frozen=True, kw_only=True)
class FineTuned(Neural):
    """A linear layer on the [CLS] state of each sentence by itself."""

    epochs: int = 4
    learning_rate: float = 5e-5

    grid: ClassVar[dict[str, list[Any]]] = {"batch": [16, 32], "learning_rate": [5e-5, 3e-5, 2e-5]}

    def learnt(self, training: Training) -> State:
        with seeded(training.seed):
            encoder, tokenizer = pretrained(self.encoder)
            task_of = partial(self._task, self._network(encoder), tokenizer)
        best = best_weights(task_of, training, self.epochs, self.batch, self.learning_rate)
        return best | {"config": encoder.config.to_json_string(), "tokenizer": tokenizer.to_str()}

    def scores(self, learnt: State, articles: Articles) -> Floats:
        library = extra("transformers", "encoders")
        tokenizers = extra("tokenizers", "encoders")
        with seeded(), _restoring():
            tokenizer = tokenizers.Tokenizer.from_str(learnt["tokenizer"])
            config = library.AutoConfig.for_model(**json.loads(learnt["config"]))
            network = self._network(library.AutoModel.from_config(config, trust_remote_code=False))
            set_weights(network, learnt["weights"])
        return self._task(network, tokenizer, articles).scores()

    def _network(self, encoder: Any) -> Any:
        nn = torch().nn
        parts = {"encoder": encoder.float(), "output": nn.Linear(encoder.config.hidden_size, 1)}
        return nn.ModuleDict(parts).to(checked_device(None))

    def _task(self, network: Any, tokenizer: Any, articles: Articles) -> Task:
        ids = piece_ids(tokenizer, articles.flat)

        def forward(units: Indices) -> Any:
            batches = list(by_length(network["encoder"], [ids[unit] for unit in units]))
            firsts = torch().cat([layers[-1][:, 0] for _, layers in batches])
            order = np.argsort([number for group, _ in batches for number in group])
            return _final(network, firsts[order.tolist()])

        return Task(network, list(articles.labels[:, None]), forward, self.bfloat16)


@dataclass(frozen=True, kw_only=True)
class BC(Neural):
    """A convolution over the frozen encoder's last four layers, and its maximum in the sentence."""

    epochs: int = 10
    learning_rate: float = 1e-3
    filter_size: int = 3
    feature_maps: int = 200

    grid: ClassVar[dict[str, list[Any]]] = {
        "filter_size": [1, 3, 5, 7, 10],
        "feature_maps": [100, 200, 400, 600],
    }
    _has_context: ClassVar[bool] = False

    def learnt(self, training: Training) -> State:
        with seeded(training.seed):
            task_of = partial(self._task, self._network(training.train))
        return best_weights(task_of, training, self.epochs, self.batch, self.learning_rate)

    def scores(self, learnt: State, articles: Articles) -> Floats:
        with seeded():
            network = self._network(articles)
        with _restoring():
            set_weights(network, learnt["weights"])
        return self._task(network, articles).scores()

    def _states(self, articles: Articles) -> Any:
        return articles.analysis(last_layers, self.encoder, self.bfloat16)

    def _network(self, articles: Articles) -> Any:
        nn, width = torch().nn, self._states(articles)[0][0].shape[1]
        parts = {"convolution": nn.Conv1d(width, self.feature_maps, self.filter_size)}
        if self._has_context:
            parts["lstm"] = nn.LSTM(self.feature_maps, _LSTM_WIDTH, bidirectional=True)
        parts["output"] = nn.Linear(2 * _LSTM_WIDTH if self._has_context else self.feature_maps, 1)
        return nn.ModuleDict(parts).to(checked_device(None))

    def _task(self, network: Any, articles: Articles) -> Task:
        states, nn = self._states(articles), torch().nn

        def forward(units: Indices) -> Any:
            drop = partial(nn.functional.dropout, p=_DROPOUT, training=network.training)
            convolution = network["convolution"]
            filters = convolution.weight.permute(2, 0, 1).flatten(0, 1)
            if self.bfloat16:
                filters = filters.bfloat16()  # once, not for each article
            pooled = [drop(convolved(filters, convolution.bias, states[unit])) for unit in units]
            if not self._has_context:
                return _final(network, torch().cat(pooled))
            with torch().autocast(filters.device.type, enabled=False):
                packed = nn.utils.rnn.pack_sequence(pooled, enforce_sorted=False)
                in_context = nn.utils.rnn.unpack_sequence(network["lstm"](packed)[0])
            return _final(network, drop(torch().cat(in_context)))

        labels = np.split(articles.labels, offsets_of(articles.sizes)[1:-1])
        return Task(network, labels, forward, self.bfloat16)


@dataclass(frozen=True, kw_only=True)
class BCL(BC):
    """BC, with a bidirectional LSTM over the article's sentences."""

    _has_context: ClassVar[bool] = True


def convolved(filters: Any, bias: Any, sentences: list[Any]) -> Any:
    """Conv1d with "same" padding, ReLU and each sentence's maximum.

    The wide states are multiplied as they lie; only the narrow products are padded and shifted.
    """
    functional, size = torch().nn.functional, len(filters) // len(bias)
    rows = torch().from_numpy(np.concatenate(sentences)).to(filters)
    lengths = torch().tensor([[len(sentence)] for sentence in sentences], device=rows.device)
    present = torch().arange(int(lengths.max()), device=rows.device) < lengths
    products = functional.linear(rows, filters)
    padded = products.new_zeros(*present.shape, len(filters)).index_put((present,), products)
    taps = functional.pad(padded, (0, 0, (size - 1) // 2, size // 2)).chunk(size, dim=2)
    sums = sum((tap[:, at : at + present.shape[1]] for at, tap in enumerate(taps)), bias)
    return (sums.relu() * present[:, :, None]).max(dim=1).values


@contextmanager
def _restoring() -> Iterator[None]:
    """A network is checked at its first use, since loading its file must not need torch."""
    try:
        yield
    except (ImportError, MemoryError):
        raise
    except Exception as error:  # tokenizers raises no narrower one
        raise InputError(
            f"The model's network cannot be restored ({error!s:.200}). Its file is damaged, or its "
            "encoder has changed. Copy it again, or train a new one."
        ) from error


def _final(network: Any, vectors: Any) -> Any:
    """In single precision: bfloat16 has so few values that sentences would tie."""
    with torch().autocast(vectors.device.type, enabled=False):
        return network["output"](vectors.float())[:, 0]
