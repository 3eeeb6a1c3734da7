"""The units that a batch can be read in: characters, words, and what derives from words."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple
from unicodedata import normalize

import numpy as np

from . import languages, tokenizers
from .batch import Batch
from .inputs import Tokenised
from .normalizing import Ignored, Normalizer
from .peer_tokenizers import TOKENIZERS
from .sequences import Sequences
from .subwords import subwords
from .tokenizers import spelling

UNITS = (
    *("char", "subword", "word", "token", "stem", "term", "lemma"),
    *("stopword", "pos", "soundex", "metaphone"),
)

_WITHOUT_ACCENTS = Normalizer(Ignored(case=False, accents=True, punctuation=False, spaces=False))


class Reading(NamedTuple):
    """How texts become units. Measures with the same reading share the work."""

    unit: str = "word"
    lowercase: bool = True
    drop_stopwords: bool = False
    language: str = "en"
    tokenizer: str | None = None
    tagger: Callable[[list[str]], Iterator[Any]] | None = None  # from texts to spaCy Docs

    def check_language(self) -> None:
        """Raises if the language lacks something that this reading needs."""
        if self.drop_stopwords or self.unit == "stopword":
            languages.stop_words(self.language)
        if self.unit in ("stem", "term"):
            languages.stemmer(self.language)
        if self.unit == "lemma":
            languages.lemmatiser(self.language)


def units(batch: Batch, reading: Reading) -> Sequences:
    if reading.unit == "word" and not reading.drop_stopwords:
        return batch.analysis(_words, reading.lowercase, reading.tokenizer)
    return batch.analysis(_derived, reading)


def words(batch: Batch, lowercase: bool = True) -> Sequences:
    return batch.analysis(_words, lowercase, None)


def characters(batch: Batch, reading: Reading) -> list[str]:
    """The strings whose characters a reading by character compares."""
    if reading.drop_stopwords or reading.lowercase:
        return batch.analysis(_reduced_strings, reading)
    return batch.strings


def _words(batch: Batch, lowercase: bool, tokenizer: str | None) -> Sequences:
    if tokenizer:
        return TOKENIZERS[tokenizer](batch, lowercase)
    if not batch.tokenised:
        return tokenizers.words(batch, lowercase)
    # Without plain strings to split, both cases share this slow step.
    has_plain = not all(isinstance(text, Tokenised) for text in batch.texts)
    given = batch.analysis(_given_words, lowercase and has_plain)
    return given.mapped(partial(spelling, lowercase=lowercase))


def _given_words(batch: Batch, lowercase: bool) -> Sequences:
    plain = [text for text in batch.texts if not isinstance(text, Tokenised)]
    split = iter(tokenizers.words(Batch(plain, tokenised=False), lowercase).lists())
    given = [text.words if isinstance(text, Tokenised) else next(split) for text in batch.texts]
    return Sequences.from_lists(given)


def _tokens(batch: Batch, lowercase: bool, tokenizer: str | None) -> Sequences:
    if tokenizer:
        return TOKENIZERS[tokenizer](batch, lowercase)
    split = [text.words if isinstance(text, Tokenised) else text.split() for text in batch.texts]
    return Sequences.from_lists(split).mapped(partial(spelling, lowercase=lowercase))


def _reduced_strings(batch: Batch, reading: Reading) -> list[str]:
    strings = batch.strings
    if reading.drop_stopwords:
        kept = units(batch, reading._replace(unit="word", lowercase=False))
        strings = list(map(" ".join, kept.lists()))
    if not reading.lowercase:
        return strings
    if not reading.tokenizer:
        strings = [t if t.isascii() else spelling(t, False).replace("İ", "i") for t in strings]
    # Lower case, not case folding, which would make two characters of "ß".
    return [normalize("NFC", text.lower()) for text in strings]


def _derived(batch: Batch, reading: Reading) -> Sequences:
    unit, lowercase, drop_stopwords, language, tokenizer, _ = reading
    if unit == "char":
        return Sequences.from_characters(characters(batch, reading))
    if unit == "pos":
        return _tags(batch, reading)
    if unit == "lemma":
        return _lemmas(batch, reading)
    tokens = batch.analysis(_tokens if unit == "token" else _words, lowercase, tokenizer)
    if drop_stopwords:
        tokens = tokens.without(_stop_word_ids(tokens, language))
    if unit in ("word", "token"):
        return tokens
    if unit == "subword":
        return subwords(tokens)
    if unit == "stopword":
        return _structure_words(tokens, language)
    if unit == "term":
        return tokens.mapped(_without_accents).mapped(languages.stemmer(language))
    if unit == "stem":
        form = languages.rouge_stemmer() if tokenizer == "rouge" else languages.stemmer(language)
    else:
        form = languages.sound(unit)
    return tokens.mapped(form)


def _without_accents(word: str) -> str:
    return word if word.isascii() else _WITHOUT_ACCENTS(word)


def _structure_words(tokens: Sequences, language: str) -> Sequences:
    kept = languages.structure_words(language)
    # Most words are neither among them nor have a clitic, and are dropped more cheaply first.
    plain = [w.casefold() not in kept and "'" not in w and "’" not in w for w in tokens.vocabulary]
    tokens = tokens.without(np.array(plain, bool)).compacted()
    return tokens.replaced(lambda w: [p for p in languages.split_clitic(w) if p.casefold() in kept])


def _stop_word_ids(tokens: Sequences, language: str) -> np.ndarray:
    stop_words = languages.stop_words(language)
    return np.array([_is_among(word, stop_words) for word in tokens.vocabulary], bool)


def _is_among(word: str, stop_words: frozenset[str]) -> bool:
    return word.casefold().replace("’", "'") in stop_words


def _tags(batch: Batch, reading: Reading) -> Sequences:
    dropped = languages.stop_words(reading.language) if reading.drop_stopwords else frozenset()

    def tags(doc: Any) -> list[str]:
        words = Tokenised.from_doc(doc).word_tokens()
        return [word.tag_ or word.pos_ for word in words if not _is_among(word.text, dropped)]

    docs = [text.doc if isinstance(text, Tokenised) else None for text in batch.texts]
    by_text = [[] if doc is None else tags(doc) for doc in docs]
    if untagged := [n for n, doc in enumerate(docs) if doc is None or not all(by_text[n])]:
        assert reading.tagger
        texts = (batch.texts[number] for number in untagged)
        given = [text if isinstance(text, Tokenised) else normalize("NFC", text) for text in texts]
        for number, doc in zip(untagged, reading.tagger(given), strict=True):
            by_text[number] = tags(doc)
    return Sequences.from_lists(by_text)


def _lemmas(batch: Batch, reading: Reading) -> Sequences:
    # Dictionaries hold "größe", not the folded "grösse", so folding comes after the look-up.
    tokens = units(batch, reading._replace(unit="word", lowercase=False))
    lemma = languages.lemmatiser(reading.language)
    tokens = tokens.mapped(lambda word: lemma(word.lower() if reading.lowercase else word))
    if batch.tokenised:
        looked_up = zip(batch.texts, tokens.lists(), strict=True)
        tokens = Sequences.from_lists([_own_lemmas(text, reading) or it for text, it in looked_up])
    return tokens.mapped(partial(spelling, lowercase=reading.lowercase))


def _own_lemmas(text: str, reading: Reading) -> list[str]:
    """A Doc's lemmas, if its pipeline set them all."""
    if not isinstance(text, Tokenised) or text.doc is None:
        return []
    dropped = languages.stop_words(reading.language) if reading.drop_stopwords else frozenset()
    lemmas = [t.lemma_ for t in text.word_tokens() if not _is_among(t.text, dropped)]
    return lemmas if all(lemmas) else []
