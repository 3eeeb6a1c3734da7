"""Round trips of texts through another language: a user's function, or models on transformers."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Protocol

from ...basics.extras import extra
from ...text.batch import Batch
from ...text.prose import WORD_CHARACTER
from ...text.sentences import sentences
from ...text.tokenizers import encodable
from ..encoders.loading import checked_device, finding, torch, unmapped
from ..encoders.pieces import Piece, fitting, piece_by_piece
from ..loading import once
from ..lru import LruCache

OPUS_MT = "Helsinki-NLP/opus-mt-{source}-{target}"

_LONGEST = 512  # tokens, for a model that names no window

memory = LruCache(64 << 20)


class Translator(Hashable, Protocol):
    def round_trips(self, texts: list[str]) -> list[str]: ...


def round_trips(translator: Translator, texts: Sequence[str]) -> list[str]:
    """Each distinct text is translated once; one without words never, as a model invents some."""
    worded = list(filter(WORD_CHARACTER.search, texts))
    back = dict(zip(worded, memory.recall(translator, worded, translator.round_trips), strict=True))
    return [back.get(text, "") for text in texts]


class OwnTranslator:
    """A user's callable. It is known by its identity, since it need not be hashable."""

    def __init__(self, function: Callable[[str], str]) -> None:
        self._function = function

    def __eq__(self, other: object) -> bool:
        return isinstance(other, OwnTranslator) and other._function is self._function

    def __hash__(self) -> int:
        return id(self._function)

    def round_trips(self, texts: list[str]) -> list[str]:
        return list(map(self._round_trip, texts))

    def _round_trip(self, text: str) -> str:
        back = self._function(text)
        if not isinstance(back, str):
            raise TypeError(
                f"The translator gave a {type(back).__name__} for {text[:40]!r}. It must take one "
                "string, and return it translated there and back."
            )
        return back


@dataclass(frozen=True)
class Transformers:
    """A sequence-to-sequence model for each direction. They are trained on single sentences."""

    language: str
    via: str
    model: str  # with {source} and {target} in it
    device: str | None

    def round_trips(self, texts: list[str]) -> list[str]:
        split, offsets = sentences(Batch(list(map(encodable, texts)), False), self.language)
        distinct = translated = list(dict.fromkeys(split.texts))
        for source, target in ((self.language, self.via), (self.via, self.language)):
            name = self.model.replace("{source}", source).replace("{target}", target)
            translated = _translated(translated, *_loaded(name, self.device))
        back = dict(zip(distinct, translated, strict=True))
        return [
            " ".join(back[sentence] for sentence in split.texts[start:stop])
            for start, stop in pairwise(offsets.tolist())
        ]


@once
def _loaded(name: str, device: str | None) -> tuple[Any, Any]:
    torch()
    transformers = extra("transformers", "encoders")
    extra("sentencepiece", "encoders")  # opus-mt's tokenizer
    device = checked_device(device)
    with finding(name):
        model = transformers.AutoModelForSeq2SeqLM.from_pretrained(name)
        return transformers.AutoTokenizer.from_pretrained(name), unmapped(model).to(device)


def _translated(texts: list[str], tokenizer: Any, model: Any) -> list[str]:
    def count(text: str) -> int:
        return len(tokenizer(text, add_special_tokens=False, verbose=False).input_ids)

    def generated(batch: list[str]) -> list[str]:
        given = tokenizer(batch, padding=True, return_tensors="pt").to(model.device)
        with torch().inference_mode():
            output = model.generate(**given, do_sample=False, max_length=window)
        return list(tokenizer.batch_decode(output, skip_special_tokens=True))

    window = min(getattr(model.config, "max_position_embeddings", _LONGEST), _LONGEST)
    # Half the window, since a translation can be longer than its source.
    by_text = [fitting(Piece(text, count(text)), count, window // 2) for text in texts]
    return list(map(" ".join, piece_by_piece(generated, by_text)))
