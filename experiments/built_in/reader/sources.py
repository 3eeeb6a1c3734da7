"""What the reader learns from."""

import gzip
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random

from textsim.combine.predictors import logistic

from .. import corpus, model, teachers
from ..languages import parallel
from . import neighbours, rules, templates
from .templates import Example, is_held_out

WRITTEN = Path(__file__).with_name("written")
LANGUAGES = "de", "es", "fr", "it", "nl", "pl", "pt", "ru"
SAME, CLOSE = 0.84, 0.6  # the ratings from which two texts say the same, and roughly so

# How much of the training each source takes.
SHARES = {
    "news": 3,
    "science": 2.5,
    "scenes": 2,
    "speech": 2,
    "order": 2.5,
    "words": 1.5,
    "opposites": 1.5,
    "denials": 1.2,
    "reports": 2,
    "translations": 2,
    "rated-news": 1,
    "rated-short": 1,
    "stsb": 2,
    "neighbours": 6,
    "answers": 1.5,
    "translated": 0.5,
    "enciphered": 1.4,
    "paws": 1.3,
    "snli": 0.5,
    "wordnet": 1,
    "sentences": 2,
    "numbers": 0.15,
    "longer": 2,
}


def sources(random: Random) -> dict[str, list[Example]]:
    found = {}
    for name, lines in written().items():
        lines = [line for line in lines if not is_held_out(line, 20)]
        found[name] = list(_rated(lines) if name.startswith("rated") else drawn(lines, 12, random))
    stsb = [with_rating(a, b, rating / model.TOP) for a, b, rating in model.rated()]
    near, agree = _by_the_teacher(neighbours.pairs()), neighbours.answers()
    answers = [
        x._replace(differs=0.0 if agree[x.a, x.b] and x.rating >= CLOSE else None)
        for x in _by_the_teacher(list(agree))
    ]
    paws = [example for example in paws_pairs() if not is_held_out(example.a, 6)]
    statements = [[x.a, x.b] for x in stsb + near + answers if x.differs == 0 and x.rating >= SAME]
    statements *= 2
    statements += [[x.a, x.b] for x in paws if x.differs == 0]
    facts = [s for article in corpus.articles() for s in article[:3] if 4 < len(s.split()) < 40]
    statements += [[fact] for fact in random.sample(facts, 12_000)]
    found |= {
        "stsb": stsb,
        "neighbours": near,
        "answers": answers,
        "translated": list(_translated(random)),
        "enciphered": [_enciphered(x, random) for x in stsb + random.sample(near, len(stsb))],
        "paws": paws,
        "snli": list(_inferences()),
        "wordnet": list(drawn(rules.from_wordnet(random), 1, random)),
        "sentences": list(drawn(rules.from_sentences(statements, random), 1, random)),
        "numbers": list(drawn(rules.bare_numbers(3000, random), 1, random)),
    }
    alike = [x for name in ("news", "science", "order", "words") for x in found[name]]
    return found | {"longer": [_longer(alike, random) for _ in range(40_000)]}


def written() -> dict[str, list[str]]:
    """Lines that a language model wrote for this purpose, by their kind."""
    paths = sorted(WRITTEN.glob("*.gz"))
    return {path.stem: gzip.decompress(path.read_bytes()).decode().splitlines() for path in paths}


def drawn(lines: Iterable[str], times: int, random: Random) -> Iterator[Example]:
    for line in filter(templates.is_valid, lines):
        some = (x for _ in range(times) for x in templates.examples(line, random))
        yield from dict.fromkeys(some)


def paws_pairs() -> list[Example]:
    rows = neighbours.records("paws/dev.jsonl.gz")
    return [Example(row["a"], row["b"], 1.0 - row["label"]) for row in rows]


def with_rating(a: str, b: str, rating: float) -> Example:
    return Example(a, b, 0.0 if rating >= SAME else None, rating)


def _by_the_teacher(pairs: list[tuple[str, str]]) -> list[Example]:
    ratings = logistic(teachers.judged(teachers.RATER, pairs)[:, 0]).tolist()
    return [with_rating(a, b, rating) for (a, b), rating in zip(pairs, ratings, strict=True)]


def _rated(lines: list[str]) -> Iterator[Example]:
    """A line is "first || 4.5 other || 2.0! other", where "!" marks a conflict."""
    for line in lines:
        first, *others = line.split(" || ")
        for mark, text in (other.split(" ", 1) for other in others):
            rating = float(mark.removesuffix("!")) / model.TOP
            differs = 1.0 if "!" in mark else 0.0 if rating >= CLOSE else None
            yield Example(first, text, differs, rating)


def _translated(random: Random) -> Iterator[Example]:
    for language in LANGUAGES:
        for a, b, rating in random.sample(parallel.rated(language, "train"), 1500):
            yield with_rating(a, b, rating / model.TOP)


def _enciphered(example: Example, random: Random) -> Example:
    """Where the words are unknown, the reader should find nothing, and change nothing."""
    return Example(*model.enciphered((example.a, example.b, 0), random)[:2], 0.0)


def _inferences() -> Iterator[Example]:
    for row in neighbours.records("snli-revised/train.jsonl.gz"):
        if row["label"] != "neutral":
            yield Example(row["premise"], row["hypothesis"], float(row["label"] == "contradiction"))


def _longer(alike: list[Example], random: Random) -> Example:
    """A pair with a further statement in both texts, or in only one."""
    example, other = random.sample(alike, 2)
    if random.random() < 0.4:
        extra = random.sample([other.a, ""], 2)
    else:
        extra = [other.a, other.a if other.differs else other.b]
    step, joint = random.choice([1, -1]), random.choice([" ", " ", " and ", ", while ", ", but "])
    sides = zip(example[:2], extra, strict=True)
    a, b = (joint.join(filter(None, side[::step])) for side in sides)
    return example._replace(a=a, b=b)
