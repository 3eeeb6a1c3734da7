"""The Universal Sentence Encoder, or any SavedModel that takes strings and gives vectors."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from ...basics.arrays import Array
from ...basics.errors import InputError, MissingResource
from ...basics.extras import extra
from ...text.prose import WORD_CHARACTER
from ...text.tokenizers import encodable
from ..loading import is_forked, once
from .cache import Coverage, Embedding
from .loading import folder_version
from .models import embedded
from .pieces import Piece


@dataclass(frozen=True)
class HubEncoder:
    model: str
    window: int  # in words: the model's tokenizer is inside its graph, where it cannot be asked

    def identity(self) -> object:
        return "tensorflow-hub", folder_version(self.model) or self.model, self.window

    def embed(self, texts: list[str]) -> list[Embedding]:
        counts = [_words(text) if WORD_CHARACTER.search(text) else 0 for text in texts]
        read = [(Piece(encodable(t), n), Coverage(n)) for t, n in zip(texts, counts, strict=True)]
        return embedded(read, _words, self.window, self._run)

    def _run(self, texts: list[str]) -> list[Array]:
        tensorflow = extra("tensorflow", "use")
        if is_forked("tensorflow"):
            raise RuntimeError(
                "TensorFlow hangs in a process that was forked after its first use. Start workers "
                'with multiprocessing.get_context("spawn").'
            )
        output = _loaded(self.model)[1](tensorflow.constant(texts))
        if isinstance(output, Mapping):  # as version 3 gives; version 4 gives the tensor itself
            output = next(iter(output.values())) if len(output) == 1 else output.get("outputs")
        if len(getattr(output, "shape", ())) != 2:
            raise InputError(
                f"{self.model} does not give one vector for each string. Use a sentence encoder."
            )
        return list(output.numpy())


def _words(text: str) -> int:
    return len(text.split())


@once
def _loaded(handle: str) -> tuple[Any, Callable[[Any], Any]]:
    """The model and its function. The function does not keep the model's variables alive."""
    hub = extra("tensorflow_hub", "use")
    try:
        model = hub.load(handle)
    except OSError as error:
        raise MissingResource(
            f"Cannot get {handle} ({error}). Download the model's archive, unpack it with "
            "`tar -xzf ARCHIVE -C FOLDER`, and pass that folder as model=."
        ) from error
    folder_version(handle)
    if callable(model):
        return model, model
    for name in ("default", "serving_default"):
        if name in model.signatures:
            return model, model.signatures[name]
    raise InputError(f"{handle} has no default function to call. Use a sentence encoder.")
