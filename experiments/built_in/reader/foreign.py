"""Trains the reader's weights for other languages. See docs/reference/languages.md."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from random import Random

import numpy as np
import torch

from textsim.resources import reader
from textsim.resources.meanings import meanings
from textsim.resources.wordnet.database import wordnet
from textsim.text.batch import Batch
from textsim.text.languages import negates, split_clitic
from textsim.text.tokenizers import is_unspaced

from .. import model
from ..languages import parallel
from ..languages.guesses import english
from . import rules, sources, training
from .network import ForeignNetwork
from .templates import Example

STEPS = 6000
SHARES = {
    "groups": 2,
    "edited": 5,
    "glossed": 3.5,
    "rated": 3,
    "translated": 1.5,
    "affixed": 1,
    "numbers": 0.8,
}
EDITED, GLOSSED, TRANSLATED, AFFIXED, NUMBERS = (
    900,
    900,
    500,
    1500,
    150,
)  # examples in each language
_TELLING = 0.4  # the weight from which a word is more than grammar


class Language:
    """The words of a language's training sentences, by their closest English pieces."""

    def __init__(self, code: str) -> None:
        self.pairs = parallel.learnt(code)
        found = meanings(Batch([text for text, _ in self.pairs], False))
        vectors, records, names = found.vectors, found.parts.records, english()[0]
        self.sentences, self.weights, self.directions = found.words.lists(), {}, {}
        self.glosses, self.by_gloss, self.denials = {}, defaultdict(list), []
        self.affixes = []  # how a word that denies may start or end
        denials, spelt = found.parts.denials, found.words.vocabulary
        for word in found.words.ids[records[found.words.ids] >= 0].tolist():
            text, gloss = spelt[word], names[vectors.pieces[vectors.bounds[word]]]
            self.weights[text] = vectors.weights[word]
            self.directions[text] = vectors.rows[word] / vectors.norms[word]
            if denials[word] < 0.3:
                self.glosses[text] = gloss
                self.by_gloss[gloss].append(text)
            elif denials[word] > 0.6 and negates(gloss, "en"):
                self.denials.append(text)
            if denials[word] > 0.6 and len(text) > 6:
                self.affixes += (text[:2], ""), ("", text[-4:])
        self.by_gloss["not"] = self.denials
        self.telling = [word for word in self.glosses if self.weights[word] > 2 * _TELLING]

    def words(self, text: str) -> list[str]:
        return meanings(Batch([text], False)).words.lists()[0]

    def harmless(self, words: list[str], random: Random) -> list[str]:
        """With a few other forms or synonyms, a small word less, or a phrase moved."""
        found, rate = [], random.choice([0, 0.1, 0.3])
        for word in words:
            if word not in self.glosses or random.random() >= rate:
                found.append(word)
            elif self.weights[word] > _TELLING or random.random() < 0.5:
                other = random.choice(sorted({*self.by_gloss[self.glosses[word]]}))
                found.append(
                    other if self.directions[word] @ self.directions[other] > 0.7 else word
                )
        cut = random.randrange(len(words)) * (random.random() < 0.15)
        return found[cut:] + found[:cut]

    def changed(self, words: list[str], random: Random) -> list[str] | None:
        """With a denial more or less, an opposite, another number or another thing."""
        edits = defaultdict(list)
        for at, word in enumerate(words):
            for other in _opposites().get(self.glosses.get(word), ()):
                if forms := self.by_gloss.get(other):
                    edits["opposite"].append((at, 1, [random.choice(forms)]))
            if word.isascii() and word.isdecimal():
                edits["number"].append((at, 1, [str(int(word) + random.randint(1, 9))]))
            elif (
                word in self.glosses and self.weights[word] > 2 * _TELLING and random.random() < 0.1
            ):
                edits["thing"].append((at, 1, [random.choice(self.telling)]))
        if denying := [at for at, word in enumerate(words) if word in self.denials]:
            if denying[-1] - denying[0] < 4 and random.random() < 0.7:  # as "ne … pas" is one
                return [word for word in words if word not in self.denials]
        elif self.denials:
            edits["denial"].append(
                (random.randint(1, len(words)), 0, [random.choice(self.denials)])
            )
        if not edits:
            return None
        at, count, new = random.choice(random.choice(list(edits.values())))
        return words[:at] + new + words[at + count :]

    def glossed(self, text: str, chosen: dict[str, str], random: Random) -> str:
        """An English text, word for word. `chosen` keeps most words the same in a pair."""
        words = re.findall(
            r"[\w']+", text.lower().replace("can't", "can not").replace("won't", "will not")
        )
        words = [part.replace("n't", "not") for word in words for part in split_clitic(word)]
        for word in words:
            if word not in chosen or random.random() < 0.05:
                lacking = (
                    "" if len(word) < 4 and not negates(word, "en") and word.isalpha() else word
                )
                chosen[word] = random.choice(self.by_gloss.get(word) or [lacking])
        return _text([chosen[word] for word in words])


def _text(words: list[str]) -> str:
    return "".join(word if word and is_unspaced(word) else f" {word} " for word in words)


@cache
def _opposites() -> dict[str, list[str]]:
    """For the forms of WordNet's words, the same forms of their opposites in a usual sense."""
    net, forms, found = wordnet(), rules.forms(), defaultdict(list)
    links = net.links("!")
    for synset in np.flatnonzero(np.diff(links.bounds)).tolist():
        others = links.take(np.array([synset])).keys.tolist()
        for word in rules.usual_words(synset, forms)[:1]:
            for other in (x for n in others for x in rules.usual_words(n, forms)[:1]):
                for ending in sorted(forms[word].keys() & forms[other].keys()):
                    found[forms[word][ending]].append(forms[other][ending])
    return dict(found)


def groups(code: str, random: Random) -> Iterator[Example]:
    """A statement against its denial, its opposite and its paraphrase; also across languages."""
    own = parallel.written("groups", code)
    for start in range(4 * parallel.GROUPS_TESTED, len(own), 4):
        ours = own[start : start + 4]
        for other in (code, random.choice(["en", "en", random.choice(parallel.RATED)])):
            theirs = parallel.written("groups", other)[start : start + 4]
            for x, y in [(0, 0), (1, 1), (2, 2), (0, 3), (3, 0)] if theirs else ():
                yield Example(theirs[x], ours[y], 0.0)
            for x, y in [(0, 1), (0, 2), (3, 1), (3, 2), (1, 0), (2, 0)] if theirs else ():
                yield Example(theirs[x], ours[y], 1.0, old=ours[x % 3], new=ours[y])


def edited(code: str, language: Language, random: Random) -> Iterator[Example]:
    """A sentence against itself, its English or its paraphrase, with a change and without."""
    rated = parallel.rated(code, "train") if code in parallel.RATED else []
    alike = [(a, b) for a, b, rating in rated if rating >= sources.SAME * model.TOP]
    for _ in range(EDITED * (1 + bool(alike))):
        at, draw = random.randrange(min(len(language.pairs), 2500)), random.random()
        words = language.sentences[at]
        other = language.pairs[at][1] if draw < 0.25 else _text(words)
        if alike and draw > 0.7:
            other, text = random.sample(random.choice(alike), 2)
            words = language.words(text)
        if len(words) > 1:
            yield Example(other, _text(language.harmless(words, random)), 0.0)
            words = language.harmless(words, random) if random.random() < 0.5 else words
            if words and (changed := language.changed(words, random)):
                yield Example(other, _text(changed), 1.0, old=_text(words), new=_text(changed))


def affixed(language: Language, random: Random) -> Iterator[Example]:
    """With a denying affix on a word. Such a word is unlisted, so its vector lacks the denial."""
    for words in random.sample(language.sentences, AFFIXED if language.affixes else 0):
        at, (start, end) = random.randrange(len(words)), random.choice(language.affixes)
        text = _text([*words[:at], new := start + words[at] + end, *words[at + 1 :]])
        parts = len(words[at]) > 4 and meanings(Batch([text], False)).parts
        if (
            parts
            and new in parts.words.vocabulary
            and parts.denials[parts.words.vocabulary.index(new)] > 0.6
        ):
            yield Example(
                _text(language.harmless(words, random)), text, 1.0, old=words[at], new=new
            )
            yield Example(_text(language.harmless(text.split(), random)), text, 0.0)


def numbers(language: Language, random: Random) -> Iterator[Example]:
    """With a number of any size put in, which is then kept, changed a little, or scaled."""
    for words in random.sample(language.sentences, NUMBERS):
        value = random.randint(2, random.choice([9, 99, 999])) * 10 ** random.choice(
            [0, 0, 3, 6, 9]
        )
        other = random.choice([value * 10 ** random.choice([1, 2, 3, 3, 4, 6]), value + value // 2])
        at, (old, new) = random.randint(0, len(words)), map(str, random.sample([value, other], 2))
        a, same, changed = ([*words[:at], own, *words[at:]] for own in (old, old, new))
        yield Example(_text(a), _text(language.harmless(same, random)), 0.0)
        yield Example(_text(a), _text(language.harmless(changed, random)), 1.0, old=old, new=new)


def glossed(language: Language, examples: list[Example], random: Random) -> Iterator[Example]:
    for example in random.sample(examples, GLOSSED):
        chosen: dict[str, str] = {}
        a, b = (language.glossed(text, chosen, random) for text in example[:2])
        yield Example(example.a if random.random() < 0.15 else a, b, *example[2:4])


def rated(code: str, random: Random) -> Iterator[Example]:
    rows = zip(parallel.rated(code, "train"), parallel.rated("en", "train"), strict=True)
    for (a, b, rating), (english_a, _, _) in rows:
        yield sources.with_rating(english_a if random.random() < 0.3 else a, b, rating / model.TOP)


def foreign_sources(random: Random) -> dict[str, list[Example]]:
    found, written = defaultdict(list), sources.written()
    lines = [x for name in written if not name.startswith("rated") for x in written[name]]
    drawn = list(sources.drawn(lines, 1, random))
    for code in parallel.LANGUAGES:
        language = Language(code)
        found["groups"] += dict.fromkeys(groups(code, random))
        found["edited"] += edited(code, language, random)
        found["affixed"] += affixed(language, random)
        found["numbers"] += numbers(language, random)
        found["glossed"] += glossed(language, drawn, random)
        found["rated"] += rated(code, random) if code in parallel.RATED else ()
        found["translated"] += (Example(*x, 0.0) for x in random.sample(language.pairs, TRANSLATED))
    return found


def main() -> None:
    torch.manual_seed(0)
    untrained = ForeignNetwork(english()[1].shape[1])
    network = training.taught(untrained, foreign_sources(Random(0)), SHARES, STEPS)
    np.savez(reader.FOREIGN_FILE, denying=network.denying.detach().numpy(), **network.layers())


if __name__ == "__main__":
    main()
