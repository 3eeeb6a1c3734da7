"""Any measure, on texts that are followed by their round trips through other languages."""

import os
from collections.abc import Callable

from ...basics.errors import InputError
from ...basics.paths import is_path
from ...basics.validation import check_choice
from ...resources.translators.apertium import Apertium
from ...resources.translators.round_trips import (
    OPUS_MT,
    OwnTranslator,
    Transformers,
    Translator,
    round_trips,
)
from ...text.batch import Batch
from ..builtin import check_language_code
from ..registry import built_in
from ..traits import Traits
from .expansion import Expansion

RoundTrip = Callable[[str], str]

_BRIDGES = {"transformers": ("nl", "de", "es"), "apertium": ("es",)}  # the first as in the paper


@built_in("back-translated")
class BackTranslated(Expansion):
    """Applies another measure after adding back-translations to each text.

    Formula: each text is translated into each language in `via` and back, and the results are
    appended to it. `measure` then compares the longer texts. `translator` is "transformers"
    (opus-mt, through Dutch, German and Spanish), "apertium" (through Spanish), or one or more
    functions that translate a string into another language and back.
    Cost: two translations of each distinct text for each language, and `measure` on longer texts.
    Source: Bär, Zesch and Gurevych (2015).

    >>> def by_spanish(text):
    ...     return text.replace("leading", "outstanding").replace("prominent", "outstanding")
    >>> enlarged = BackTranslated(measure="rouge-1", translator=by_spanish)
    >>> enlarged.similarity("leading journalists", "prominent journalists")
    0.75
    """

    translator: str | RoundTrip | tuple[RoundTrip, ...] = "transformers"
    via: str | tuple[str, ...] | None = None
    language: str = "en"
    model: str = OPUS_MT
    device: str | None = None

    def __post_init__(self) -> None:
        check_language_code(self.language)
        for name in ("translator", "via"):
            if isinstance(getattr(self, name), list):
                self._set(**{name: tuple(getattr(self, name))})
        if not is_path(self.model):
            raise TypeError(f"model must be a name or a folder, as in {OPUS_MT!r}.")
        self._set(model=os.path.expanduser(self.model))
        self._set(_growth=1 + len(self._translators()))
        super().__post_init__()

    def __textsim_traits__(self) -> Traits:
        return super().__textsim_traits__()._replace(resources=(self.model,), local=("device",))

    def _additions(self, batch: Batch) -> list[list[str]]:
        strings = list(map(str, batch.strings))
        return [round_trips(translator, strings) for translator in self._translators()]

    def _translators(self) -> list[Translator]:
        if self.translator != "transformers" and (self.model, self.device) != (OPUS_MT, None):
            raise InputError(
                'model and device work only with translator="transformers". Leave them out.'
            )
        if not isinstance(self.translator, str):
            return self._functions()
        check_choice("translator", self.translator, _BRIDGES)
        bridges = _BRIDGES[self.translator] if self.via is None else self.via
        bridges = bridges if isinstance(bridges, tuple) else (bridges,)
        if not bridges or not all(isinstance(via, str) and via for via in bridges):
            raise TypeError(f'via must be codes such as "es" or ("de", "es"), not {self.via!r}.')
        if self.language in bridges:
            raise InputError(
                f"The texts are in {self.language!r}. Name only other languages in via=."
            )
        if self.translator == "apertium":
            return [Apertium(self.language, via) for via in bridges]
        if "{source}" not in self.model and "{target}" not in self.model:
            raise InputError(f"model must name a model for each direction, as in {OPUS_MT!r}.")
        return [Transformers(self.language, via, self.model, self.device) for via in bridges]

    def _functions(self) -> list[Translator]:
        given = self.translator if isinstance(self.translator, tuple) else (self.translator,)
        functions = [function for function in given if callable(function)]
        if not given or len(functions) < len(given):
            raise TypeError(
                'translator must be "transformers", "apertium", or one or more functions of a '
                f"string, not {self.translator!r}."
            )
        if self.via is not None:
            raise InputError("A translator function chooses its own language. Leave via out.")
        return list(map(OwnTranslator, functions))
