"""A text as a model's tokenizer sees it, whole: nothing is truncated here."""

import json
from typing import Any, Self

from ...basics.errors import InputError
from ...basics.extras import extra
from ...text.tokenizers import encodable
from .cache import Coverage
from .pieces import Piece


class Tokens:
    def __init__(self, saved: str, window: float | None, prompt: str) -> None:
        """`saved` is a tokenizer.json, and `prompt` is what the model puts before every text."""
        tokenizers = extra("tokenizers", "encoders")
        self.tokenizer = tokenizers.Tokenizer.from_str(saved)
        self.tokenizer.no_truncation()
        self.tokenizer.no_padding()
        settings = json.loads(saved)["model"]  # Unigram has an id, and the other kinds a token
        unknown = settings.get("unk_token")
        self._unknown = self.tokenizer.token_to_id(unknown) if unknown else settings.get("unk_id")
        self._window = int(min(window or 1e9, 1e9))  # a static model's is infinite
        self.prompt = prompt
        splitter = self.tokenizer.pre_tokenizer
        self.by_bytes = isinstance(splitter, tokenizers.pre_tokenizers.ByteLevel)

    @classmethod
    def of(cls, model: Any, name: str) -> Self:
        """For a model of sentence-transformers, which turns truncation on in its own tokenizer."""
        backend = getattr(model.tokenizer, "backend_tokenizer", model.tokenizer)
        if not isinstance(backend, extra("tokenizers", "encoders").Tokenizer):
            raise InputError(
                f"{name} has no tokenizer.json, which is needed to find unknown tokens. Use a "
                "model that has one."
            )
        prompt = model.prompts.get(model.default_prompt_name) or ""
        return cls(backend.to_str(), model.max_seq_length, prompt)

    def capacity(self, pair: bool = False, prompt: str | None = None) -> int:
        """How many tokens of text the window takes, after this prompt or the model's own."""
        markers = int(self.tokenizer.num_special_tokens_to_add(pair))
        left = self._window - self.count(self.prompt if prompt is None else prompt) - markers
        if left < 1:
            raise InputError(
                f"The prompt fills the model's window of {self._window} tokens. Use a shorter one."
            )
        return left

    def count(self, text: str) -> int:
        return len(self.tokenizer.encode(text, add_special_tokens=False)) if text.strip() else 0

    def read(self, texts: list[str]) -> list[tuple[Piece, Coverage]]:
        """A text with no known token gives a piece of no tokens, and so never reaches the model."""
        texts = [encodable(text) if text.strip() else "" for text in texts]
        pieces = []
        encodings = self.tokenizer.encode_batch(texts, add_special_tokens=False)
        for text, encoding in zip(texts, encodings, strict=True):
            ids, unknown, known = encoding.ids, [], len(encoding)
            if self._unknown in ids:
                spans = zip(ids, encoding.offsets, strict=True)
                unknown = [text[slice(*span)] for number, span in spans if number == self._unknown]
                # SentencePiece marks a word's start by a token, even where it knows no more of it.
                known -= len(unknown) + encoding.tokens.count("▁")
            pieces.append((Piece(text, len(ids) if known else 0), Coverage(known, tuple(unknown))))
        return pieces
