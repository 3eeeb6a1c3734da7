"""One text of a batch, as a custom measure sees it."""

from typing import Any
from unicodedata import normalize

from . import tokenizers, units
from .batch import Batch
from .inputs import TextLike, Tokenised
from .sentences import sentences
from .sequences import offsets_of


class Text:
    """One text, as `Measure.prepare` gets it, with views such as its words and sentences.

    Each view is computed on first use, for the whole batch.

    Args:
        text: A string, a list of tokens or a spaCy Doc.

    Examples:
        >>> text = Text("It’s 3.5 km. Walk!")
        >>> text.words
        ["it's", '3.5', 'km', 'walk']
        >>> text.sentences
        ['It’s 3.5 km.', 'Walk!']
    """

    __slots__ = ("_batch", "_number")

    def __init__(self, text: TextLike) -> None:
        self._batch = Batch.of(text)
        self._number = 0

    @property
    def string(self) -> str:
        """The text in Unicode normal form NFC. A token list is joined by spaces."""
        return str(self._batch.strings[self._number])

    @property
    def words(self) -> list[str]:
        """The words, case-folded."""
        words = units.words(self._batch)
        ids = words.ids[words.offsets[self._number] : words.offsets[self._number + 1]]
        return list(map(words.vocabulary.__getitem__, ids.tolist()))

    @property
    def word_spans(self) -> list[tuple[int, int]]:
        """Each word's start and end in the string as it was given, before NFC and folding."""
        given = as_given(self)
        if not isinstance(given, Tokenised):
            return tokenizers.word_spans(given)
        if given.doc is None:
            starts = offsets_of(len(word) + 1 for word in given.words).tolist()[:-1]
        else:
            starts = [token.idx - given.doc[0].idx for token in given.word_tokens()]
        return [(start, start + len(word)) for start, word in zip(starts, given.words, strict=True)]

    @property
    def sentences(self) -> list[str]:
        """The sentences. They are split by English rules, unless a spaCy Doc has its own."""
        split, offsets = sentences(self._batch)
        texts = split.texts[offsets[self._number] : offsets[self._number + 1]]
        return [normalize("NFC", str(sentence)) for sentence in texts]

    @property
    def doc(self) -> Any:
        """The spaCy Doc or Span that was passed in, or None."""
        given = as_given(self)
        return given.doc if isinstance(given, Tokenised) else None

    def __repr__(self) -> str:
        return f"Text({self.string!r})"


def text_in(batch: Batch, number: int) -> Text:
    text = Text.__new__(Text)
    text._batch, text._number = batch, number  # noqa: SLF001
    return text


def as_given(text: Text) -> str:
    return text._batch.texts[text._number]  # noqa: SLF001


def identity_of(batch: Batch, number: int) -> object:
    """The same for texts with the same views. A token list's words may be its own."""
    text = batch.texts[number]
    return number if isinstance(text, Tokenised) else text
