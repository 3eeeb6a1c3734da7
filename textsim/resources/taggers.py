"""spaCy's part-of-speech taggers."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..extras import extra
from ..text.inputs import Tokenised
from ..text.tokenizers import encodable
from .loading import MissingResource, once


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

        yield from pipeline.pipe(map(untagged, texts), batch_size=64)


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
