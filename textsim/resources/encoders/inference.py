"""Natural language inference: whether a premise supports a hypothesis, or contradicts it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np

from ...basics.arrays import Floats
from ...basics.errors import InputError
from .cache import Coverage, memory
from .loading import model_kind, torch
from .models import loaded
from .passages import Pairing, pairings
from .pieces import in_batches

_SAME_SUBJECT, _AS_CLOSE = 0.15, 0.75  # the least overlap, by itself and as a share of the best


class Inference(NamedTuple):
    entailment: float
    contradiction: float
    coverages: tuple[Coverage, Coverage]


@dataclass(frozen=True)
class InferenceModel:
    model: str
    device: str | None
    short: float = math.inf  # tokens, up to which a premise that fits is read only as a whole

    def infer(self, pairs: Sequence[tuple[str, str]]) -> list[Inference]:
        """The probabilities for each hypothesis and premise."""
        return memory.recall(self, pairs, self._infer, lambda pair, _: sum(map(len, pair)))

    def _infer(self, pairs: list[tuple[str, str]]) -> list[Inference]:
        self._labels()
        _, tokens = loaded("CrossEncoder", self.model, self.device)
        texts = list(dict.fromkeys(text for pair in pairs for text in pair))
        read = dict(zip(texts, tokens.read(texts), strict=True))
        by_pair = [pairings(read[a][0], read[b][0], tokens, self.short) for a, b in pairs]
        parts = [
            (own.part, passage) for each in by_pair for own in each for passage in own.passages
        ]
        inputs = [(premise.text, claim.text) for claim, premise in parts]
        results = iter(in_batches(self._run, inputs, [x.tokens + y.tokens for x, y in parts]))
        inferences = []
        for (a, b), each in zip(pairs, by_pair, strict=True):
            chances = np.zeros(2)
            if each:
                verdicts = np.array([_verdict(own, results) for own in each])
                if len(each) > 1:  # a copied part may lie across two passages
                    verdicts[[own.part.text.strip() in b for own in each]] = 1, 0
                chances = np.average(verdicts, axis=0, weights=[own.part.tokens for own in each])
            inferences.append(Inference(chances[0], chances[1], (read[a][1], read[b][1])))
        return inferences

    def _run(self, pairs: list[tuple[str, str]]) -> list[Floats]:
        torch()
        model, _ = loaded("CrossEncoder", self.model, self.device)
        chances = model.predict(
            pairs, batch_size=len(pairs), show_progress_bar=False, apply_softmax=True
        )
        return list(chances[:, self._labels()])

    def _labels(self) -> list[int]:
        """Where entailment and contradiction are among the outputs: models differ in the order."""
        places = {}
        if model_kind(self.model) == "CrossEncoder":
            model, _ = loaded("CrossEncoder", self.model, self.device)
            places = {name.lower(): place for place, name in model.config.id2label.items()}
        if not places.keys() >= {"entailment", "contradiction"}:
            raise InputError(
                f"{self.model} does not have the labels entailment and contradiction. Use a model "
                "trained for natural language inference, such as facebook/bart-large-mnli."
            )
        return [places["entailment"], places["contradiction"]]


def _verdict(pairing: Pairing, results: Iterator[Floats]) -> tuple[float, float]:
    """Any passage may entail a claim, but only the closest may contradict it.

    Models call most sentences on another subject a contradiction.
    """
    entailments, contradictions = np.array(list(islice(results, len(pairing.passages)))).T
    overlaps = np.array(pairing.overlaps)
    closest = overlaps >= max(_SAME_SUBJECT, _AS_CLOSE * overlaps.max())
    entailment, contradiction = entailments.max(), contradictions[closest].max(initial=0)
    # They may come from two passages, but must not add up to more than 1.
    if entailment > 0.5:
        return entailment, min(contradiction, 1 - entailment)
    return min(entailment, 1 - contradiction), contradiction
