"""The reader's network in PyTorch. It is the twin of textsim/kernels/network.py."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from textsim import kernels
from textsim.kernels.links import COUNTERPART, CUES, PARTNER, RIVAL
from textsim.kernels.network import CODE, WIDTH
from textsim.measures.meaning.reader.network import Vocabulary
from textsim.resources.reader import LAYERS, weights

# Inputs of about the same size train faster. The saved weights include these factors.
_DIRECTIONS, _CUES, _SUMS = 4.0, 2.0, 0.5
DROPOUT = 0.1


class Inputs(NamedTuple):
    directions: Tensor  # of the distinct words
    facts: Tensor  # what `Network.facts` gives for them
    words: Tensor
    linked: Tensor
    cues: Tensor
    lengths: Tensor  # of each reading's two sentences, in turn


class Network(nn.Module):
    def __init__(self, size: int, hidden: int = 256) -> None:
        super().__init__()
        self.coding = nn.Linear(size, CODE)
        # This part is too slow to ship, so its result for each piece goes into a table.
        self.deep = nn.Sequential(nn.Linear(size, hidden), nn.ReLU(), nn.Linear(hidden, CODE))
        self.first = nn.Linear(3 * CODE + CUES, WIDTH)
        self.second, self.third = nn.Linear(3 * WIDTH, WIDTH), nn.Linear(2 * WIDTH, WIDTH)
        self.marking = nn.Linear(WIDTH, 1)
        self.pooled, self.last = nn.Linear(4 * WIDTH, WIDTH), nn.Linear(WIDTH, 1)

    def facts(self, vocabulary: Vocabulary, words: np.ndarray) -> np.ndarray:
        """What `codes` needs to know of some distinct words: here, whether each is a piece."""
        return vocabulary.pieces[words] >= 0

    def codes(self, directions: Tensor, is_piece: Tensor) -> Tensor:
        given = _DIRECTIONS * nn.functional.dropout(directions, DROPOUT, self.training)
        return self.coding(given) + self.deep(given) * is_piece[:, None]

    def forward(self, inputs: Inputs) -> tuple[Tensor, Tensor]:
        """The log odds of a change, for each reading and for each word."""
        directions, facts, words, linked, cues, lengths = inputs
        codes = self.codes(directions, facts).index_select(0, words)
        products = (codes * codes.index_select(0, linked[:, link]) for link in (PARTNER, RIVAL))
        states = self.first(torch.cat([codes, *products, _CUES * cues], 1)).relu()
        sentences = torch.repeat_interleave(lengths)
        goes_on = (sentences[1:] == sentences[:-1])[:, None]
        before = nn.functional.pad(states[:-1] * goes_on, (0, 0, 1, 0))
        after = nn.functional.pad(states[1:] * goes_on, (0, 0, 0, 1))
        states = self.second(torch.cat([before, states, after], 1)).relu()
        others = states.index_select(0, linked[:, COUNTERPART])
        states = self.third(torch.cat([states, others], 1)).relu()

        empty = states.new_zeros(len(lengths), WIDTH)
        greatest = empty.scatter_reduce(0, sentences[:, None].expand_as(states), states, "amax")
        sums = empty.index_add(0, sentences, states) * _SUMS / lengths[:, None].sqrt()
        a, b = torch.cat([greatest, sums], 1).unflatten(0, (-1, 2)).unbind(1)
        odds = self.last(self.pooled(torch.cat([a + b, (a - b).abs()], 1)).relu())
        return odds[:, 0], self.marking(states)[:, 0]

    @torch.no_grad()
    def layers(self) -> dict[str, np.ndarray]:
        """As the kernels take them."""
        found = {}
        for name in ("coding", *LAYERS):
            layer = getattr(self, name)
            both = torch.cat([layer.weight.T, layer.bias[None]])
            found[name] = nn.functional.pad(both, (0, WIDTH - layer.out_features)).numpy()
        found["coding"][:-1] *= _DIRECTIONS
        found["first"][-1 - CUES : -1] *= _CUES
        found["pooled"][:-1].reshape(2, 2, WIDTH, -1)[:, 1] *= _SUMS
        return found

    @torch.no_grad()
    def arrays(self, pieces: np.ndarray) -> dict[str, np.ndarray]:
        """`pieces` has the directions of the built-in vectors."""
        codes = self.codes(torch.from_numpy(pieces), torch.ones(len(pieces))).numpy()
        steps = abs(codes).max(axis=0) / 127
        return self.layers() | {"table": (codes / steps).round().astype(np.int8), "steps": steps}


class ForeignNetwork(Network):
    """It starts as the English reader, on each word's closest English piece."""

    def __init__(self, size: int) -> None:
        super().__init__(size)
        del self.deep
        self.denying = nn.Parameter(0.3 * torch.randn(CODE))
        nn.init.zeros_(self.coding.weight), nn.init.zeros_(self.coding.bias)
        known = {name: own.copy() for name, own in zip(LAYERS, weights().layers, strict=True)}
        known["first"][-1 - CUES : -1] /= _CUES
        known["pooled"][:-1].reshape(2, 2, WIDTH, -1)[:, 1] /= _SUMS
        for name, both in known.items():
            layer = getattr(self, name)
            both = torch.from_numpy(both[:, : layer.out_features])
            layer.load_state_dict({"weight": both[:-1].T, "bias": both[-1]})

    def facts(self, vocabulary: Vocabulary, words: np.ndarray) -> np.ndarray:
        """Each word's English code, and how surely it denies."""
        known = vocabulary.vectors.rows, vocabulary.vectors.norms, vocabulary.pieces
        codes = kernels.network.codes(
            np.arange(len(words)), *(x[words] for x in known), weights().coder
        )
        denials = vocabulary.parts.denials[words]
        return np.column_stack([codes, denials]).astype(np.float32)

    def codes(self, directions: Tensor, facts: Tensor) -> Tensor:
        given = _DIRECTIONS * nn.functional.dropout(directions, DROPOUT, self.training)
        return facts[:, :-1] + self.coding(given) + facts[:, -1:] * self.denying
