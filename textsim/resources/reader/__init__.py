"""The reader's weights. Saved models use them, so they never change."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...basics.arrays import Array
from ..loading import once

FILE = Path(__file__).with_name("weights.npz")
FOREIGN_FILE = FILE.with_name("foreign.npz")  # for pairs that have words of other languages
# Each piece's code in whole numbers, the size of their steps, and a layer that codes other words.
CODER = "table", "steps", "coding"
LAYERS = "first", "second", "third", "marking", "pooled", "last"


class Weights(NamedTuple):
    """As kernels/network.py describes them."""

    coder: tuple[Array, ...]
    layers: tuple[Array, ...]
    things: Array  # weights and an offset, by which the direction of a being or thing is positive


@once
def weights() -> Weights:
    with np.load(FILE) as saved:
        coder, layers = (tuple(saved[name] for name in names) for names in (CODER, LAYERS))
        return Weights(coder, layers, saved["things"])


@once
def foreign_weights() -> tuple[Array, Array, tuple[Array, ...]]:
    """A further coding of a word's direction, the code of a denial, and the layers."""
    with np.load(FOREIGN_FILE) as saved:
        return saved["coding"], saved["denying"], tuple(saved[name] for name in LAYERS)
