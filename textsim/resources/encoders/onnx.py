"""Sentence encoders on ONNX Runtime, which needs no torch."""

import json
import os
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

import numpy as np

from ...basics.arrays import Array
from ...basics.errors import InputError
from ...basics.extras import extra
from ..loading import is_forked, once
from ..native_threads import current
from .cache import Embedding
from .loading import file_of, finding, version
from .models import check_encodes_texts, embedded
from .steps import Steps, steps_of
from .tokens import Tokens

# As transformers.js, sentence-transformers and Optimum name them, by whether they are quantized.
_FILES = {
    False: ("onnx/model.onnx", "model.onnx"),
    True: ("onnx/model_quantized.onnx", "onnx/model_quint8_avx2.onnx", "model_quantized.onnx"),
}
_POOLINGS = {"mean": lambda rows: rows.mean(axis=0), "cls": lambda rows: rows[0]}


class _Network(NamedTuple):
    session: Any
    tokens: Tokens
    steps: Steps

    def vector(self, text: str) -> Array:
        """One text at a time: a quantized model scales by its whole input, batch and all."""
        ids = np.array([self.tokens.tokenizer.encode(text).ids], np.int64)
        known = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
        inputs = {wanted.name: known[wanted.name] for wanted in self.session.get_inputs()}
        vector: Array = _POOLINGS[self.steps.pooling](self.session.run(None, inputs)[0][0])
        return vector[: self.steps.dimensions]


@dataclass(frozen=True)
class OnnxEncoder:
    model: str
    quantized: bool
    revision: str | None
    prompt: str | None  # None is the model's own

    def identity(self) -> object:
        extra("onnxruntime", "onnx")
        with finding(self.model, self.revision):
            steps = steps_of(self.model, self.revision)  # which may come from another model
        return "onnx", version(self.model, self.revision), self.quantized, self.prompt, steps

    def embed(self, texts: list[str]) -> list[Embedding]:
        network = _loaded(self.model, self.quantized, self.revision, _threads())
        tokens = network.tokens
        prompt = tokens.prompt if self.prompt is None else self.prompt

        def run(batch: list[str]) -> list[Array]:
            return [network.vector(prompt + text) for text in batch]

        return embedded(tokens.read(texts), tokens.count, tokens.capacity(prompt=prompt), run)


@once
def _loaded(model: str, quantized: bool, revision: str | None, threads: int) -> _Network:
    runtime = extra("onnxruntime", "onnx")

    def first(*names: str) -> Path | None:
        paths = (str(PurePosixPath(steps.folder, name)) for name in names)
        return next(filter(None, (file_of(model, path, revision) for path in paths)), None)

    with finding(model, revision):
        check_encodes_texts(model, revision)
        steps = steps_of(model, revision)
        if lacking := steps.others + [steps.pooling] * (steps.pooling not in _POOLINGS):
            raise InputError(
                f"{model} needs {' and '.join(lacking)}, which the ONNX backend lacks. Leave "
                "backend out to use torch."
            )
        tokenizer, graph = first("tokenizer.json"), first(*_FILES[quantized])
    if not graph or not tokenizer:
        raise InputError(
            f"{model} lacks {'tokenizer.json' if graph else ' or '.join(_FILES[quantized])}. Use "
            "an ONNX export, such as Xenova/all-MiniLM-L6-v2, or leave backend out to use torch."
        )
    options = runtime.SessionOptions()
    options.intra_op_num_threads = threads
    try:
        session = runtime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # its errors have no common class
        raise InputError(f"Cannot run {graph}: {error!s:.200}. Get the model again.") from error
    return _Network(session, _tokens(tokenizer, steps), steps)


def _threads() -> int:
    """0 is one for each core."""
    # A fork keeps none of the threads. Otherwise the variable counts as it does for torch.
    threads = "1" if is_forked("onnxruntime") else os.environ.get("OMP_NUM_THREADS", "")
    asked, bound = int(threads) if threads.isdecimal() else 0, current()
    return min(asked or bound.threads, bound.threads) if bound else asked


def _tokens(file: Path, steps: Steps) -> Tokens:
    saved = json.loads(file.read_bytes())
    normalizer = saved["normalizer"] or {"type": "Sequence", "normalizers": []}
    if normalizer["type"] == "BertNormalizer":
        normalizer |= steps.bert_normalizer
    each, lowercase = normalizer.get("normalizers", [normalizer]), {"type": "Lowercase"}
    if steps.lowercase and lowercase not in each:
        saved["normalizer"] = {"type": "Sequence", "normalizers": [lowercase, *each]}
    return Tokens(json.dumps(saved), steps.window, steps.prompt)
