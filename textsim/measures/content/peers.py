"""Metrics that can follow another library's tokenizer, and so give its values."""

from dataclasses import dataclass

from ...basics.errors import InputError
from ...basics.validation import check_choice
from ...text.peer_tokenizers import PEER_TOKENIZERS
from ..builtin import UnitMeasure


@dataclass(frozen=True, kw_only=True)
class PeerMetric(UnitMeasure):
    tokenizer: str | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.tokenizer is None:
            return
        check_choice("tokenizer", self.tokenizer, PEER_TOKENIZERS)
        if self.unit not in ("word", "token", "stem"):
            raise InputError(
                f'tokenizer="{self.tokenizer}" works only with unit "word" or "stem". Leave it out '
                f'to use unit="{self.unit}".'
            )
        lowercase = self.tokenizer == "rouge" if self.lowercase is None else self.lowercase
        reading = self._reading._replace(tokenizer=self.tokenizer, lowercase=lowercase)
        # The peers give 0 to equal texts in which they find nothing.
        self._set(_reading=reading, reflexive=False)
