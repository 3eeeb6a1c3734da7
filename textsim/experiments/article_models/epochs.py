"""Training a network with Adam on the absolute error, with a checkpoint after each epoch."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np

from ...basics.arrays import Floats, Indices, State
from ...basics.errors import InputError
from ...resources.encoders.loading import torch
from . import checkpoints
from .base import Articles, Training

_UNITS_AT_A_TIME = 32

_log = logging.getLogger(__name__)


class Task(NamedTuple):
    """A network and some articles. A unit is what a batch is made of: a sentence or an article."""

    network: Any
    labels: list[Floats]  # of each unit's sentences
    forward: Callable[[Indices], Any]  # from units to their sentences' scores, end to end
    bfloat16: bool

    def outputs(self, units: Indices) -> Any:
        device = next(self.network.parameters()).device.type
        with torch().autocast(device, torch().bfloat16, enabled=self.bfloat16):
            return self.forward(units)

    def scores(self) -> Floats:
        self.network.eval()
        with torch().no_grad():
            batches = _batches(np.arange(len(self.labels)), _UNITS_AT_A_TIME)
            return np.concatenate([self.outputs(ids).cpu().numpy() for ids in batches], dtype=float)


@contextmanager
def seeded(*seeds: int) -> Iterator[None]:
    """The caller's own stream of random numbers goes on afterwards as if nothing had been drawn."""
    with torch().random.fork_rng():
        torch().manual_seed(int(np.random.default_rng(seeds).integers(1 << 62)))
        yield


def best_weights(
    task_of: Callable[[Articles], Task], training: Training, epochs: int, batch: int, rate: float
) -> State:
    """Those of the epoch with the least error on the development articles."""
    task, dev = task_of(training.train), task_of(training.dev)
    optimiser = torch().optim.Adam(task.network.parameters(), rate, fused=True)
    state = checkpoints.read(training.checkpoint) or {"errors": []}
    if state["errors"]:
        set_weights(task.network, state["weights"])
        moments = {int(number): _tensors(saved) for number, saved in state["moments"].items()}
        optimiser.load_state_dict(optimiser.state_dict() | {"state": moments})
    labelled = np.flatnonzero([not np.isnan(labels).all() for labels in task.labels])
    for epoch in range(len(state["errors"]), epochs):
        task.network.train()
        with seeded(training.seed, epoch + 1):
            for units in _batches(labelled[torch().randperm(len(labelled)).numpy()], batch):
                _step(task, units, optimiser)
        error, weights = training.dev.error(dev.scores()), _arrays(task.network.state_dict())
        _log.info("  epoch %d of %d: error %.4f", epoch + 1, epochs, error)
        if not np.isfinite(error):
            raise InputError("The training diverged. Choose a lower learning_rate.")
        state = {
            "best": weights if error < min(state["errors"], default=np.inf) else state["best"],
            "errors": [*state["errors"], error],
            "weights": weights,
            "moments": {n: _arrays(m) for n, m in optimiser.state_dict()["state"].items()},
        }
        checkpoints.write(training.checkpoint, state)
    return {"weights": state["best"], "epoch": 1 + int(np.argmin(state["errors"]))}


def set_weights(network: Any, weights: State) -> None:
    network.load_state_dict(_tensors(weights))


def _step(task: Task, units: Indices, optimiser: Any) -> None:
    outputs = task.outputs(units)
    labels = outputs.new_tensor(np.concatenate([task.labels[unit] for unit in units]))
    known = ~labels.isnan()
    optimiser.zero_grad()
    (outputs[known] - labels[known]).abs().mean().backward()
    optimiser.step()


def _batches(units: Indices, size: int) -> list[Indices]:
    return [units[start : start + size] for start in range(0, len(units), size)]


def _arrays(tensors: dict[str, Any]) -> State:
    return {name: tensor.detach().cpu().numpy().copy() for name, tensor in tensors.items()}


def _tensors(arrays: State) -> dict[str, Any]:
    return {name: torch().tensor(array) for name, array in arrays.items()}
