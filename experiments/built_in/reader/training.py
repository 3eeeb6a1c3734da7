"""Turning examples into the network's inputs, and learning from them."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import torch
from scipy.special import logit
from torch import Tensor
from torch.nn import functional

from textsim.combine.combination import Combination
from textsim.measures.content.by_value import rewriting
from textsim.measures.meaning.reader.network import Vocabulary
from textsim.measures.meaning.reader.readings import readings
from textsim.resources.meanings import meanings
from textsim.text.batch import Batch, Pairs

from ..model import RAISE, STRETCH, after_conflict, combination
from .network import ForeignNetwork, Inputs, Network
from .templates import Example

AT_A_TIME, RATE, DECAY = 192, 4e-3, 0.1
RATINGS, MARKS = 70, 0.15  # the weights of their losses
CAUTION = 1.0  # in log odds: changes are rarer in use than in the examples


class Lessons(NamedTuple):
    """The examples that the reader would read whole. What is not known is NaN."""

    vocabulary: Vocabulary
    rows: np.ndarray  # of the examples
    spans: np.ndarray
    cosines: np.ndarray
    marks: np.ndarray  # for each word, whether it takes part in a change
    facts: Tensor  # columns of trust, the base's log odds, differs and rating


def lessons(examples: list[Example], base: Combination, multilingual: bool) -> Lessons:
    given = Batch([x.a for x in examples] + [x.b for x in examples], False)
    is_rewritten = np.tile(rewriting.is_worth_it(*rewriting.states(given).reshape(2, -1)), 2)
    texts = zip(given.texts, rewriting.by_value(given).texts, is_rewritten.tolist(), strict=True)
    pairs = Pairs.halves(Batch([both[chosen] for *both, chosen in texts], False))
    vocabulary, rows, spans, cosines, trust, _ = next(readings(pairs, multilingual))
    read = [examples[row] for row in rows]
    scores = base.closeness(base.scores([x.a for x in read], [x.b for x in read]))
    known = np.array([(x.differs, x.rating) for x in read], float)
    facts = np.column_stack([trust, STRETCH * logit(scores.clip(0.005, 0.995)) + RAISE, known])
    marks = _marks(read, spans, vocabulary, multilingual)
    return Lessons(vocabulary, rows, spans, cosines, marks, torch.tensor(facts).float())


def _marks(
    examples: list[Example], spans: np.ndarray, vocabulary: Vocabulary, multilingual: bool
) -> np.ndarray:
    words, names = vocabulary.words, vocabulary.words.vocabulary
    marks = np.full(len(words.ids), np.nan, np.float32)
    is_telling = dict(zip(names, vocabulary.vectors.weights > 0.3, strict=True))
    texts = [text for x in examples for text in (x.old, x.new)]
    changed = iter(meanings(Batch(texts, False), multilingual).words.lists())
    for example, sides in zip(examples, spans.tolist(), strict=True):
        old, new = set(next(changed)), set(next(changed))
        moved = set(filter(is_telling.get, old)) if old == new else set()
        for (start, stop), own in zip(sides, (moved | old - new, moved | new - old), strict=True):
            found = [names[word] in own for word in words.ids[start:stop].tolist()]
            if example.differs == 0 or any(found) or (old | new and not own):
                marks[start:stop] = found
    return marks


def inputs(network: Network, known: Lessons, rows: np.ndarray) -> tuple[Inputs, Tensor]:
    """For some readings; and their words' marks."""
    spans, vectors = known.spans[rows], known.vocabulary.vectors
    words, linked, cues = known.vocabulary.links(spans, known.cosines[rows])
    distinct, words = np.unique(words, return_inverse=True)
    directions = vectors.rows[distinct] / vectors.norms[distinct, None].astype(np.float32)
    starts, lengths = spans[:, :, 0].ravel(), np.diff(spans).ravel()
    places = np.arange(len(words)) + np.repeat(starts + lengths - lengths.cumsum(), lengths)
    arrays = directions, network.facts(known.vocabulary, distinct), words, linked, cues, lengths
    return Inputs(*map(torch.from_numpy, arrays)), torch.from_numpy(known.marks[places])


def loss(network: Network, known: Lessons, rows: np.ndarray) -> Tensor:
    given, marks = inputs(network, known, rows)
    trust, base, differs, rating = known.facts[rows].T
    odds, marked = network(given)
    rated = after_conflict(base, trust * odds.sigmoid()).sigmoid()
    cross_entropy = functional.binary_cross_entropy_with_logits

    def total(error: Callable[..., Tensor], ours: Tensor, wanted: Tensor) -> Tensor:
        is_known = ~wanted.isnan()
        return error(ours[is_known], wanted[is_known], reduction="sum") / len(rows)

    return (
        total(cross_entropy, odds + CAUTION, differs)
        + RATINGS * total(functional.mse_loss, rated, rating)
        + MARKS * total(cross_entropy, marked, marks)
    )


def taught(
    network: Network, by_source: dict[str, list[Example]], shares: dict[str, float], steps: int
) -> Network:
    """Each source takes its share of the training."""
    examples = [example for own in by_source.values() for example in own]
    known = lessons(examples, combination(with_reader=False), isinstance(network, ForeignNetwork))
    owners = np.repeat(np.arange(len(by_source)), list(map(len, by_source.values())))[known.rows]
    chances = (np.array([shares[name] for name in by_source]) / np.bincount(owners))[owners]
    return trained(network, known, chances / chances.sum(), steps)


def trained(network: Network, known: Lessons, chances: np.ndarray, steps: int) -> Network:
    """`chances` says how often each lesson is drawn."""
    optimiser = torch.optim.AdamW(network.parameters(), RATE, weight_decay=DECAY, fused=True)
    rate = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda n: min(n / 100, 1 - n / steps))
    for rows in np.random.default_rng(0).choice(len(chances), (steps, AT_A_TIME), p=chances):
        optimiser.zero_grad()
        loss(network, known, rows).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2)
        optimiser.step()
        rate.step()
    return network.eval()
