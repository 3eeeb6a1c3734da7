"""Which words of each language get a vector, and how common each is."""

import json
import unicodedata
from bisect import bisect, insort
from collections import Counter, defaultdict
from functools import cache
from itertools import islice

import regex
import wordfreq
from rapidfuzz.distance import Prefix
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.naive_bayes import MultinomialNB
from wordfreq.transliterate import transliterate

from textsim.text.tokenizers import is_unspaced, spelling

from ..teachers import MULTILINGUAL, teacher
from .parallel import LANGUAGES, NEWS_LEARNT, learnt, news, spoken

# How many words the teachers are asked about. The first languages have the most speakers.
WORDS = dict.fromkeys(LANGUAGES, 15_000) | dict.fromkeys(list(LANGUAGES)[:13], 32_000)
EVERY_FORM = 6000  # a rarer word is left out if it seems to be a form of a listed one
STEM, ENDING = 5, 3  # letters
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*(?:'\p{L}+)?")


def words_in(text: str) -> list[str]:
    return _WORD.findall(spelling(text.replace("’", "'"), True))


def script(word: str) -> str:
    name = unicodedata.name(word[0], "").partition(" ")[0]
    return "CJK" if name in ("HIRAGANA", "KATAKANA") else name


@cache
def frequencies(language: str) -> dict[str, float]:
    """The language's words in its own script, with the commonest first."""
    seen = Counter(word for text in news(language)[:NEWS_LEARNT] for word in words_in(text))
    ((own, _),) = Counter(map(script, seen.elements())).most_common(1)
    if language in ("hr", "sr"):  # wordfreq has one list for both, in Latin letters
        listed = wordfreq.get_frequency_dict("sh")
        if language == "sr":
            listed = {_cyrillic(word): share for word, share in listed.items()}
    elif language in wordfreq.available_languages():
        listed = wordfreq.get_frequency_dict(language)
    else:
        listed = _estimated(language, seen)
    joined = ((word.replace("\u200c", ""), share) for word, share in listed.items())  # in Persian
    return {
        word: share
        for word, share in islice(joined, 200_000)
        if len(word) < 24 and _WORD.fullmatch(word) and script(word) == own
    }


def _cyrillic(word: str) -> str:
    latin, cyrillic = _serbian_letters()
    return latin.sub(lambda letter: cyrillic[letter[0]], word)


@cache
def _serbian_letters() -> tuple[regex.Pattern, dict[str, str]]:
    letters = {letter for text in news("sr") for letter in text.lower()}
    letters = sorted(letter for letter in letters if script(letter) == "CYRILLIC")
    cyrillic = {transliterate("sr-Latn", letter): letter for letter in letters}
    return regex.compile(r"\L<letters>", letters=list(cyrillic)), cyrillic


def _estimated(language: str, seen: Counter[str]) -> dict[str, float]:
    """Where wordfreq has no list: the teachers' words that look like it, by Zipf's law."""
    known = _teachers_words()[language]
    shares = Counter({word: 0.05 / (10 + rank) for rank, word in enumerate(known)})
    total = seen.total()
    # An unspaced run is a clause, not a word.
    shares.update({w: (n - 0.9) / total / 2 for w, n in seen.items() if not is_unspaced(w)})
    return dict(shares.most_common())


@cache
def _teachers_words() -> dict[str, list[str]]:
    """The words of the teachers' vocabularies, by the language that each looks like."""
    numbers = teacher(MULTILINGUAL[0]).tokenizer.get_vocab()
    pieces = [piece for piece in sorted(numbers, key=numbers.get) if piece[0] != "#"]
    # Without spaces, what continues a word is a word too.
    unspaced = filter(is_unspaced, (piece.lstrip("▁#") for piece in [*_likelihoods(), *numbers]))
    words = [spelling(word, True) for word in (*unspaced, *pieces) if _WORD.fullmatch(word)]
    words = list(dict.fromkeys(words))
    languages = ["en", *LANGUAGES]
    samples = [" ".join(sorted(set(words_in(" ".join(news(x)[:NEWS_LEARNT]))))) for x in languages]
    grams = HashingVectorizer(analyzer="char_wb", ngram_range=(1, 4), n_features=1 << 18, norm=None)
    grams.set_params(alternate_sign=False)
    spellings = MultinomialNB(alpha=0.05).fit(grams.transform(samples), languages)
    found: dict[str, list[str]] = {language: [] for language in languages}
    for word, language in zip(words, spellings.predict(grams.transform(words)), strict=True):
        found[language].append(word)
    return found


def chosen(language: str) -> list[str]:
    """The common words, and beyond them those that bring a new stem."""
    words: list[str] = []
    in_order: list[str] = []
    for word in frequencies(language):
        at = bisect(in_order, word)
        near = in_order[max(0, at - 1) : at + 1]
        if len(words) < EVERY_FORM or not any(shared_stem(word, other) for other in near):
            words.append(word)
            insort(in_order, word)
        if len(words) == WORDS[language]:
            break
    return words


def words_of(language: str) -> dict[str, float]:
    """The chosen words, and those that the training sentences or the teachers add."""
    listed = frequencies(language)
    words, own = {word: listed[word] for word in chosen(language)}, script(next(iter(listed)))
    seen = Counter(word for text, _ in learnt(language) for word in words_in(text))
    said, total = {w for text, _ in spoken(language) for w in words_in(text)}, seen.total()
    for word, count in seen.items():
        if (count > 1 or word in said) and script(word) == own and not is_unspaced(word):
            words.setdefault(word, listed.get(word, (count - 0.9) / total / 2))
    # wordfreq cuts these languages into morphemes, of which the teachers make little.
    for rank, word in enumerate(_teachers_words()[language]):
        if regex.fullmatch(r"\p{Hiragana}+|\p{Hangul}+", word) and script(word) == own:
            words.setdefault(word, 0.05 / (10 + rank))
    return words


def stems_of(language: str, words: dict[str, float]) -> dict[str, tuple[float, list[str]]]:
    """The starts of listed words that best stand for unlisted forms; each with its frequency, and
    the words that it is the stem of."""
    members, shares = defaultdict(list), Counter()
    for word in words if script(next(iter(words))) not in ("CJK", "THAI", "HANGUL") else ():
        for stem in _starts(word, ENDING):
            members[stem].append(word)
        shares.update(dict.fromkeys(_starts(word, 2)[1:], 0.02 * words[word]))
    for word, share in frequencies(language).items():
        if word not in words:
            starts = (s for s in [word, *_starts(word, ENDING + 1)] if s in members or s in words)
            shares[next(starts, "")] += share
    best = (stem for stem, _ in shares.most_common() if stem in members and stem not in words)
    return {stem: (shares[stem], members[stem]) for stem in islice(best, len(words) // 3)}


def _starts(word: str, longest_ending: int) -> list[str]:
    return [word[:-cut] for cut in range(1, longest_ending + 1) if len(word) - cut >= STEM - 1]


def shared_stem(a: str, b: str) -> str:
    stem = a[: Prefix.similarity(a, b)]
    endings = len(a) + len(b) - 2 * len(stem)
    return stem if len(stem) >= STEM and endings <= ENDING and not is_unspaced(a) else ""


def as_written(words: list[str]) -> list[str]:
    """Undoes case-folding, by the spelling that a teacher's tokeniser finds most likely."""
    plain = [regex.sub("σ$", "ς", word) for word in words]
    forms = [
        dict.fromkeys(form for w in (word, word.replace("ss", "ß")) for form in (w, w.capitalize()))
        for word in plain
    ]
    tokeniser, scores = teacher(MULTILINGUAL[1]).tokenizer.backend_tokenizer, _likelihoods()
    flat = [form for some in forms for form in some]
    splits = tokeniser.encode_batch(flat, add_special_tokens=False)
    likelihood = {
        form: sum(scores.get(piece, -20) for piece in split.tokens)
        for form, split in zip(flat, splits, strict=True)
    }
    return [max(some, key=likelihood.get) for some in forms]


@cache
def _likelihoods() -> dict[str, float]:
    tokeniser = teacher(MULTILINGUAL[1]).tokenizer.backend_tokenizer
    return dict(json.loads(tokeniser.to_str())["model"]["vocab"])
