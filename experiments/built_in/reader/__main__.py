"""Trains the reader that ships. See docs/reference/built-in-model.md."""

from random import Random

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression

from textsim.resources import reader, word_pieces
from textsim.resources.wordnet.database import wordnet

from . import sources, training
from .network import Network

STEPS = 18_000
THINGS = "physical_entity", "social_group", "people", "calendar_month", "day_of_the_week"


def pieces() -> tuple[list[str], np.ndarray]:
    """The built-in vectors' pieces, and their directions."""
    vectors = np.load(word_pieces.FOLDER / "vectors.npy").astype(np.float32)
    names = (word_pieces.FOLDER / "pieces.txt").read_text("ascii").split()
    return names, vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def things(names: list[str], directions: np.ndarray) -> np.ndarray:
    """Weights and an offset that tell the words whose usual sense in WordNet is one of THINGS."""
    net, known = wordnet(), {}

    def first_sense(entry: int) -> list[int]:
        return net.entry_senses.take(np.array([entry])).keys[:1].tolist()

    kinds = [first_sense(4 * net.lemma_numbers[name])[0] for name in THINGS]
    for piece, name in enumerate(names):
        if entries := [entry for entry in net.entries(name) if first_sense(entry)]:
            usual = first_sense(max(entries, key=net.uses.__getitem__))
            known[piece] = np.isin(net.ancestors.take(np.array(usual)).keys, kinds).any()
    fitted = LogisticRegression(C=10).fit(directions[list(known)], list(known.values()))
    return np.append(fitted.coef_, fitted.intercept_).astype(np.float32)


def main() -> None:
    torch.manual_seed(0)
    by_source, (names, directions) = sources.sources(Random(0)), pieces()
    network = training.taught(Network(directions.shape[1]), by_source, sources.SHARES, STEPS)
    np.savez(reader.FILE, things=things(names, directions), **network.arrays(directions))


if __name__ == "__main__":
    main()
