"""Cross-encoders, which read both texts at once."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np

from ...basics.errors import InputError
from .cache import Coverage, memory
from .loading import model_kind, torch
from .models import loaded
from .passages import is_one_passage, pairings
from .pieces import Piece, cut, fitting, in_batches
from .tokens import Tokens

_SHORT = 128  # tokens. Rankers are trained on passages of up to about this length.


class Judgement(NamedTuple):
    score: float  # the logistic function of the logit
    raw: float  # what the model's own activation makes of the logit
    coverages: tuple[Coverage, Coverage]


@dataclass(frozen=True)
class PairEncoder:
    model: str
    device: str | None

    def judge(self, pairs: Sequence[tuple[str, str]]) -> list[Judgement]:
        return memory.recall(self, pairs, self._judge, lambda pair, _: sum(map(len, pair)))

    def _judge(self, pairs: list[tuple[str, str]]) -> list[Judgement]:
        if model_kind(self.model) not in ("CrossEncoder", "CausalLM"):  # some rerankers are such
            raise InputError(
                f"{self.model} was not trained to score a pair, so its scores would be random. Use "
                "a cross-encoder; or, for a sentence encoder, the measure sbert."
            )
        model, tokens = loaded("CrossEncoder", self.model, self.device)
        if model.num_labels != 1:
            raise InputError(
                f"{self.model} gives {model.num_labels} labels for a pair, not one score. Use a "
                "model trained for similarity or ranking."
            )
        texts = list(dict.fromkeys(text for pair in pairs for text in pair))
        read = dict(zip(texts, tokens.read(texts), strict=True))
        by_pair = [_choices(read[a][0], read[b][0], tokens) for a, b in pairs]
        parts = [part for each in by_pair for _, choice in each for part in choice]
        inputs = [(a.text, b.text) for a, b in parts]
        sizes = [a.tokens + b.tokens for a, b in parts]
        results, judgements = iter(in_batches(self._run, inputs, sizes)), []
        for (a, b), each in zip(pairs, by_pair, strict=True):
            score = raw = 0.0
            if each:
                best = [max(islice(results, len(choice))) for _, choice in each]
                score, raw = np.average(best, axis=0, weights=[size for size, _ in each]).tolist()
            judgements.append(Judgement(score, raw, (read[a][1], read[b][1])))
        return judgements

    def _run(self, pairs: list[tuple[str, str]]) -> list[tuple[float, float]]:
        model, _ = loaded("CrossEncoder", self.model, self.device)
        logits = model.predict(
            pairs,
            batch_size=len(pairs),
            show_progress_bar=False,
            activation_fn=torch().nn.Identity(),
            convert_to_tensor=True,
        )
        scores, raw = logits.sigmoid().tolist(), model.activation_fn(logits).tolist()
        return list(zip(scores, raw, strict=True))


def _choices(a: Piece, b: Piece, tokens: Tokens) -> list[tuple[int, list[tuple[Piece, Piece]]]]:
    """Each has a weight, and pairs of which the best one counts."""
    short = min(_SHORT, tokens.capacity(pair=True) - a.tokens)
    if a.tokens and b.tokens and is_one_passage(a, b, short):
        return [(x.tokens + y.tokens, [(x, y)]) for x, y in _side_by_side(a, b, tokens)]
    return [
        (part.tokens, [(part, passage) for passage in passages])
        for part, passages, _ in pairings(a, b, tokens, short)
    ]


def _side_by_side(a: Piece, b: Piece, tokens: Tokens) -> list[tuple[Piece, Piece]]:
    """Pairs that fit: the nth part of a with the nth of b, or a short text with every part."""
    capacity = tokens.capacity(pair=True)
    if a.tokens + b.tokens <= capacity:
        return [(a, b)] if a.tokens + b.tokens else []
    if 4 * a.tokens <= capacity:
        return [(a, part) for part in fitting(b, tokens.count, capacity - a.tokens)]
    if 4 * b.tokens <= capacity:
        return [(part, b) for part in fitting(a, tokens.count, capacity - b.tokens)]
    count = math.ceil((a.tokens + b.tokens) / capacity)
    sides = ([Piece(part, tokens.count(part)) for part in cut(x.text, count)] for x in (a, b))
    return [pair for x, y in zip(*sides, strict=True) for pair in _side_by_side(x, y, tokens)]
