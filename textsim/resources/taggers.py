"""spaCy's part-of-speech taggers."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..basics.errors import MissingResource
from ..basics.extras import extra
from ..text.inputs import Tokenised
from ..text.tokenizers import encodable
from .loading import once

# A pipeline needs some 30 KB for each token of a batch, so a long text goes in pieces. Its network
# sees four tokens to either side, so with a margin the tags are those of the whole text.
_PIECE, _MARGIN, _BATCH = 128, 8, 64
_ATTRIBUTES = ["NORM", "TAG", "POS"]  # a tokenizer may set any of them


@dataclass(frozen=True)
class Tagger:
    """The small pipeline of a language, which loads only if a text brings no tags of its own."""

    language: str

    def __call__(self, texts: list[str]) -> Iterator[Any]:
        pipeline = _pipeline(self.language)
        make = extra("spacy.tokens", "spacy").Doc

        def untagged(text: str) -> Any:
            if not isinstance(text, Tokenised):
                return pipeline.make_doc(encodable(text))
            tokens = text.words if text.doc is None else [token.text for token in text.doc]
            return make(pipeline.vocab, [encodable(token) for token in tokens if token])

        docs = list(map(untagged, texts))
        tagged = pipeline.pipe((piece for doc in docs for piece in _pieces(doc)), batch_size=_BATCH)
        for doc in docs:
            yield next(tagged) if len(doc) <= _PIECE else _with_tags(doc, tagged)


def _pieces(doc: Any) -> Iterator[Any]:
    if len(doc) <= _PIECE:
        yield doc
        return
    attributes = doc.to_array(_ATTRIBUTES)  # Span.as_doc would do this for each piece
    for start in range(0, len(doc), _PIECE):
        window = slice(max(0, start - _MARGIN), start + _PIECE + _MARGIN)
        words, spaces = [t.text for t in doc[window]], [bool(t.whitespace_) for t in doc[window]]
        yield type(doc)(doc.vocab, words, spaces).from_array(_ATTRIBUTES, attributes[window])


def _with_tags(doc: Any, pieces: Iterator[Any]) -> Any:
    """Takes only the pieces that are its own."""
    starts = range(0, len(doc), _PIECE)
    tags = [next(pieces).to_array(_ATTRIBUTES)[min(n, _MARGIN) :][:_PIECE] for n in starts]
    return doc.from_array(_ATTRIBUTES, np.concatenate(tags))


@once
def _pipeline(language: str) -> Any:
    spacy = extra("spacy", "spacy")
    name = f"{language}_core_{'web' if language in ('en', 'zh') else 'news'}_sm"
    try:
        pipeline = spacy.load(name, exclude=["parser", "ner", "lemmatizer", "senter"])
    except OSError as error:
        raise MissingResource(
            f"Tagging needs spaCy's {name}. Get it with `python -m spacy download {name}`, or pass "
            "Docs that are tagged already."
        ) from error
    pipeline.max_length = 10**8  # spaCy's limit is for the parser's memory
    return pipeline
