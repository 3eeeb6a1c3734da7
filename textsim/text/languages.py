"""What depends on the language: stems, lemmas, stop words. Each library loads on first use."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache

from ..basics.errors import InputError
from .tokenizers import spelling
from .word_lists import ENGLISH_STOP_WORDS, NEGATIONS, STAMATATOS

WordForm = Callable[[str], str]

_PLAIN_WORD = re.compile("[a-z]{,100}")
_ENDS_IN_Y = re.compile(r"[iy](?:e?s|eds?|ings?)?$")


def stemmer(language: str) -> WordForm:
    """A Snowball stemmer. It keeps state, so each caller gets its own."""
    import Stemmer

    try:
        return _on_ordinary_words(Stemmer.Stemmer(language, maxCacheSize=0).stemWord)
    except KeyError:
        raise InputError(
            f"There is no stemmer for language={language!r}. Pass a code such as 'de', for one of: "
            f'{", ".join(Stemmer.algorithms())}; or use unit="word".'
        ) from None


def porter_stemmer() -> WordForm:
    """NLTK's variant, which the peers use. It is slow, so the original goes first.

    They can differ only on a short stem, a doubled letter, a final y, and NLTK's listed words.
    """
    from nltk.stem.porter import PorterStemmer

    variant = PorterStemmer()
    original = stemmer("porter")

    def stem(word: str) -> str:
        short = original(word) if _PLAIN_WORD.fullmatch(word) else ""
        if (
            len(short) < 4
            or short[-1] == short[-2]
            or _ENDS_IN_Y.search(word)
            or word in variant.pool
        ):
            return str(variant.stem(word))
        return short

    return stem


def rouge_stemmer() -> WordForm:
    stem = porter_stemmer()
    return lambda word: stem(word) if len(word) > 3 else word


def lemmatiser(language: str) -> WordForm:
    import simplemma
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    if language not in SUPPORTED_LANGUAGES:
        raise InputError(
            f"There are no lemmas for language={language!r}. Pass one of: "
            f'{", ".join(sorted(SUPPORTED_LANGUAGES))}; or use unit="word".'
        )
    return _on_ordinary_words(lambda word: simplemma.lemmatize(word, lang=language))


def sound(code: str) -> WordForm:
    """Soundex or Metaphone. A word that is not in Latin letters stands for itself."""
    import jellyfish

    encode = jellyfish.soundex if code == "soundex" else jellyfish.metaphone

    def encoded(word: str) -> str:
        parts = unicodedata.normalize("NFKD", word.replace("'", ""))
        letters = "".join(part for part in parts if not unicodedata.combining(part))
        heard = encode(letters) if letters.isascii() and letters.isalpha() else ""
        return f"/{heard}/" if heard else word  # Metaphone writes "th" as 0, which is also a word

    return encoded


@cache
def stop_words(language: str) -> frozenset[str]:
    if language == "en":
        return ENGLISH_STOP_WORDS
    import stopwordsiso

    if not stopwordsiso.has_lang(language):
        raise InputError(
            f"There are no stop words for language={language!r}. Pass one of: "
            f"{', '.join(sorted(stopwordsiso.langs()))}."
        )
    return frozenset(spelling(word, True) for word in stopwordsiso.stopwords(language))


def structure_words(language: str) -> frozenset[str]:
    """The words that the stopword unit keeps."""
    return STAMATATOS if language == "en" else stop_words(language)


def split_clitic(word: str) -> tuple[str, ...]:
    word = word.replace("’", "'")  # a token list keeps its own apostrophes
    for clitic in ("n't", "'s"):
        if len(word) > len(clitic) and word[-len(clitic) :].lower() == clitic:
            return word[: -len(clitic)], word[-len(clitic) :]
    return (word,)


def negates(word: str, language: str) -> bool:
    """Whether a case-folded word is a negation, such as "never", or ends in one."""
    return any(part in NEGATIONS.get(language, ()) for part in split_clitic(word))


def _on_ordinary_words(form: WordForm) -> WordForm:
    """The libraries refuse empty words and lone surrogates, and crawl on endless words."""
    return lambda word: form(word) if 0 < len(word) <= 100 and word.isprintable() else word
