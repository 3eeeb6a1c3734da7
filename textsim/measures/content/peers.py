"""Metrics that can follow another library's tokenizer, and so give its values."""

from dataclasses import dataclass

from ...basics.errors import InputError
from ...basics.validation import check_choice
from ...text.peer_tokenizers import PEER_TOKENIZERS
from ...text.units import Reading
from ..builtin import UnitMeasure


@dataclass(frozen=True, kw_only=True)
class PeerMetric(UnitMeasure):
    tokenizer: str | None = None

    # The unit that the tokenizer "auto" applies to, and the peer's tokenizer that it builds on.
    _standard = "word", "13a"

    def __post_init__(self) -> None:
        super().__post_init__()
        is_auto = self.tokenizer == "auto"
        if self.tokenizer is None or (is_auto and self.unit != self._standard[0]):
            return
        check_choice("tokenizer", self.tokenizer, ["auto", *PEER_TOKENIZERS])
        if self.unit not in ("word", "token", "stem"):
            raise InputError(
                f'tokenizer="{self.tokenizer}" works only with unit "word" or "stem". Leave it out '
                f'to use unit="{self.unit}".'
            )
        lowercase = self.tokenizer == "rouge" if self.lowercase is None else self.lowercase
        tokenizer = f"auto {self._standard[1]}" if is_auto else self.tokenizer
        reading = self._reading._replace(tokenizer=tokenizer, lowercase=lowercase)
        # The peers give 0 to equal texts in which they find nothing.
        self._set(_reading=reading, reflexive=is_auto)

    @property
    def _equal_words(self) -> Reading | None:
        return None if self._reading.tokenizer else super()._equal_words
