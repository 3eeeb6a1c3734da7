"""Makes the table of number words in textsim/text/numerals/. See docs/reference/numbers.md."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import product
from statistics import median

import wordfreq
from babel import Locale
from babel.numbers import get_decimal_symbol
from babel.units import format_unit
from simplemma.strategies.dictionaries import dictionary_factory as lemmas
from unicode_rbnf import FormatOptions, RbnfEngine
from wordfreq.chinese import SIMPLIFIED_MAP

from textsim.text.numerals import table
from textsim.text.numerals.reading import read
from textsim.text.numerals.table import Lexicon, folded
from textsim.text.tokenizers import is_unspaced

from .languages.parallel import LANGUAGES

# Further locales whose words count too.
LOCALES = {"zh": ["zh_Hant"], "nb": ["no"], "pt": ["pt_PT"], "fr": ["fr_BE", "fr_CH"]}
LOCALES |= {"hr": ["sr_Latn"], "de": ["de_CH"]}  # Serbian in Latin letters passes for Croatian
# Galician texts often pass for these, so its scales count in them.
BORROWED = {"es": "gl", "pt": "gl"}
# CLDR has only the sign for these.
PERCENT = {"zh": "百分之{0}", "ko": "{0} 퍼센트", "vi": "{0} phần trăm"}

MULTIPLIERS = [*range(1, 10), 10, 11, 20, 21, 22, 25, 100, 101, 102, 200]
REMAINDERS = [1, 2, 3, 5, 8, 10, 11, 21, 80, 100, 200, 300]
LIKE_SCALES = ["length-kilometer", "length-millimeter"]
TOO_COMMON = 5  # times as frequent as words for its value are, if a word has another meaning
COUNTED = "两三四五六七八九"


class Words:
    """The words of one language, as they are found."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.lexicon = Lexicon(get_decimal_symbol(language))
        self.roles: dict[str, dict[str, int]] = defaultdict(dict)

    def add(self, word: str, role: str, value: int) -> None:
        if word := folded(word):
            self.roles[role].setdefault(word, value)
            self.lexicon.add(word, role, value)

    def value(self, text: str) -> int | None:
        """If all of the text is one number."""
        found = read(text := text.strip(), self.lexicon)
        is_one = found and found[0].span == (0, len(text)) and not found[0].is_percentage
        return int(found[0].values[0]) if is_one and found[0].values[0].isdecimal() else None


def spellings(locale: str, number: int) -> list[str]:
    """In each gender and case, with a space wherever the rules join two words."""
    if locale in RbnfEngine.get_supported_languages():
        with suppress(ValueError):  # the locale only inherits its rules
            found = _engine(locale).format_number(
                number, options=FormatOptions.PRESERVE_SOFT_HYPENS
            )
            texts = (re.sub("[\xad\u200b]", " ", own) for own in found.text_by_ruleset.values())
            return [text for text in dict.fromkeys(texts) if not re.search(r"\d", text)]
    return []


_engine = cache(RbnfEngine.for_language)


def add_cardinals(words: Words, locale: str) -> None:
    """All below 100; and of the rest, whatever the grammar cannot yet read."""
    for number in range(100):
        for text in spellings(locale, number):
            words.add(text, table.NUMBER, number)
    rounds = sorted({times * 10**power for times in MULTIPLIERS for power in range(2, 13)})
    for number in rounds:
        is_new = len(str(number).rstrip("0")) == 1
        for text in spellings(locale, number):
            _add_round(words, text, number, is_new)
        for rest in (own for own in REMAINDERS if is_new and own * 10 <= number):
            for text in spellings(locale, number + rest):
                _add_sum(words, text, number, rest)


def _cuts(text: str) -> Iterator[tuple[str, str]]:
    return ((text[:at], text[at:]) for at in range(len(text) - 1, 0, -1))


def _add_round(words: Words, text: str, number: int, may_be_word: bool) -> None:
    if words.value(text) == number:
        if folded(text) in words.roles[table.SCALE] or len(text) == 1:
            words.add(text, table.NUMBER, number)  # it may stand alone
        return
    for head, tail in _cuts(text):
        is_cut = head[-1] == " " if " " in text else len(tail) > 2 or not tail.isascii()
        times = is_cut and words.value(head)
        if times and re.fullmatch("100+", str(number // times)) and not number % times:
            words.add(tail, table.SCALE, number // times)
            return
    if may_be_word:
        words.add(text, table.NUMBER, number)


def _add_sum(words: Words, text: str, number: int, rest: int) -> None:
    if words.value(text) == number + rest:
        return
    for head, tail in _cuts(text):
        if words.value(tail) == rest:
            for first, joiner in _cuts(head):
                if words.value(first) == number and (first[-1] == " " or is_unspaced(first)):
                    words.add(joiner, table.JOINER, 0)
                    return
            if len(str(number).rstrip("0")) == 1:
                _add_round(words, head.strip(), number, True)
            return


def add_compact_forms(words: Words, locale: str) -> None:
    """As "0 Millionen" and "00 Mrd."."""
    units = {folded(format_unit(1, unit, "short", locale=locale)[1:]) for unit in LIKE_SCALES}
    formats = Locale.parse(locale).compact_decimal_formats
    for length in ("long", "short"):
        for patterns in formats.get(length, {}).values():
            for size, pattern in patterns.items():
                if match := re.fullmatch(r"(0+)([^0;]+)", pattern.pattern.replace("'", "")):
                    name, scale = folded(match[2]), int(size) // 10 ** (len(match[1]) - 1)
                    if length == "long":
                        words.add(name, table.SCALE, scale)
                    elif len(name.rstrip(".")) > 1 and name not in units:  # as "m" and "kM" are
                        words.add(name, table.ABBREVIATION, scale)
                        words.add(name.rstrip("."), table.ABBREVIATION, scale)


def add_percent(words: Words, locale: str) -> None:
    patterns = [
        format_unit(count, "concentr-percent", length, locale=locale)
        for count, length in product([1, 2, 3, 5, 11, 20, 100, 0.5], ["long", "short"])
    ]
    for pattern in [*patterns, PERCENT.get(locale, "").format(1)]:
        if match := re.fullmatch(r"(\D*)[\d.,٫]+(\D*)", pattern):
            words.add(match[1], table.PERCENT_BEFORE, 0)
            words.add(match[2], table.PERCENT, 0)
    words.add("٪", table.PERCENT, 0)


def add_inflections(words: Words) -> None:
    """CLDR has the cases of only a few languages. These forms are less sure."""
    known = {role: dict(words.roles[role]) for role in (table.NUMBER, table.SCALE)}
    spelt = set().union(*known.values())
    common = set(map(folded, frequencies(words.language)))
    for word, lemma in _forms(words.language, spelt):
        if word[:2] == lemma[:2] and word not in spelt and (word in common or not common):
            for role, values in known.items():
                if values.get(lemma, 0) > 1:
                    words.add(word, role, values[lemma])
                    words.lexicon.doubtful.add(word)


def _forms(language: str, wanted: set[str]) -> list[tuple[str, str]]:
    """Each with its lemma."""
    code, fold = {"hr": "hbs", "sr": "hbs"}.get(language, language), cache(folded)
    if code not in lemmas.SUPPORTED_LANGUAGES:
        return []
    forms = lemmas.DefaultDictionaryFactory(cache_max_size=0).get_dictionary(code).items()
    found = ((form, fold(lemma)) for form, lemma in forms if fold(lemma) in wanted)
    return sorted((folded(form), lemma) for form, lemma in found if form == form.lower())


@cache
def frequencies(language: str) -> dict[str, float]:
    code = {"hr": "sh", "sr": "sh"}.get(language, language)
    is_known = code in wordfreq.available_languages("small")
    return wordfreq.get_frequency_dict(code, "small") if is_known else {}


def add_doubts(every: list[Words]) -> None:
    """A word that is far more common than others for its value has another meaning too."""
    found = {
        words: {
            w: n for w in frequencies(words.language) if w[0].isalpha() and (n := words.value(w))
        }
        for words in every
    }
    sums: dict[int, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for words, values in found.items():
        for word, value in values.items():
            sums[value][words.language] += frequencies(words.language)[word]
    for words, values in found.items():
        own = frequencies(words.language)
        for word, value in values.items():
            usual = median(sums[value].values()) if len(sums[value]) > 5 else 1e-6
            if own[word] > TOO_COMMON * usual:
                words.lexicon.doubtful.add(folded(word))
        numbers = words.roles[table.NUMBER].items()
        if not own:  # nothing tells a short numeral from a syllable
            words.lexicon.doubtful |= {w for w, n in numbers if n <= 10 and is_unspaced(w)}
        if words.language in ("zh", "ja"):
            words.lexicon.doubtful |= set(map(folded, _han_words(words, own)))


def _han_words(words: Words, frequency: dict[str, float]) -> Iterator[str]:
    """Those in which a numeral counts nothing, since few others can take its place."""
    traditional = defaultdict(list)
    for code, simple in SIMPLIFIED_MAP.items():
        traditional[simple].append(chr(code))
    for word in (own for own in frequency if 1 < len(own) <= 4 and is_unspaced(min(own))):
        for number in read(word, words.lexicon):
            start, stop = number.span
            others = [frequency.get(word[:start] + own + word[stop:], 0) for own in COUNTED]
            is_word = stop - start < len(word) and number.values[0] != "1"
            if is_word and frequency[word] > 10 * TOO_COMMON * sorted(others)[-4]:
                yield from map("".join, product(*([own, *traditional[own]] for own in word)))


def entry(words: Words) -> dict[str, object]:
    by_role = {}
    for role, values in words.roles.items():
        by_value = defaultdict(list)
        for word, value in values.items():
            by_value[value].append(word)
        by_role[role] = {value: "|".join(own) for value, own in sorted(by_value.items())}
    return {
        "decimal mark": words.lexicon.decimal_mark,
        "words": by_role,
        "doubtful": "|".join(sorted(words.lexicon.doubtful)),
    }


def words_of(language: str) -> Words:
    words, locales = Words(language), [language, *LOCALES.get(language, [])]
    for step in (add_compact_forms, add_cardinals, add_percent):
        for locale in locales:
            step(words, locale)
    add_compact_forms(words, BORROWED.get(language, language))
    add_inflections(words)
    return words


def main() -> None:
    every = list(map(words_of, LANGUAGES))
    add_doubts(every)
    entries = {words.language: entry(words) for words in every}
    table.FILE.write_text(json.dumps(entries, ensure_ascii=False, indent=0) + "\n", "utf-8")


if __name__ == "__main__":
    main()
