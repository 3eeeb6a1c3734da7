"""Templates that are made by rule, from WordNet and from real sentences."""

import re
from collections import defaultdict
from collections.abc import Iterator
from random import Random

from textsim.resources import word_pieces
from textsim.resources.wordnet.database import wordnet

_AUXILIARY = re.compile(
    r"\b(is|are|was|were|has|have|had|can|could|will|would|should|did|does|do)( not\b)?(?= )"
)
_NUMBER = re.compile(r"(?<![\w.,/-])[1-9]\d*(?![.,]?\d|[\w/-])")
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+(?: [A-Z][a-z]+)*")
_WORD = re.compile(r"\b[a-z]{6,}\b")
_JOINING = re.compile(r" ?,? (?:and|or) ")
_ENDINGS = "ing", "ed", "est", "er", "s"
_NOUN, _VERB = 0, 1


def from_sentences(statements: list[list[str]], random: Random) -> Iterator[str]:
    """Each statement has one or more versions, which get denials, other numbers and other names."""
    names = [name for versions in statements for name in _NAME.findall(versions[0])]
    for versions in statements:
        if not re.search(r"[{}<>\[\]|/]", "".join(versions)):
            yield " || ".join(_marked(version, names, random) for version in versions)


def _marked(text: str, names: list[str], random: Random) -> str:
    edits = {}
    if auxiliary := _AUXILIARY.search(text):
        verb = auxiliary[1]
        short = {"can": "can't", "will": "won't"}.get(verb, f"{verb}n't")
        sides = [verb, f"{verb} not/{short}"][:: -1 if auxiliary[2] else 1]
        edits[auxiliary.span()] = "{" + "|".join(sides) + "}"
    for number in _NUMBER.finditer(text):
        edits[number.span()] = _number_slot(int(number[0]), random)
    found = list(_NAME.finditer(text))
    for name in found[:3]:
        edits[name.span()] = f"{{{name[0]}|{random.choice(names)}}}"
    if len(found) > 1:
        at = random.randrange(len(found) - 1)
        one, other = found[at : at + 2]
        is_joined = _JOINING.fullmatch(text, one.end(), other.start())
        # Only a comma between them may be a list or an apposition, so nothing is known.
        if one[0] != other[0] and (is_joined or other.start() - one.end() > 3):
            start, end = "[]" if is_joined else "<>"
            for name in (one, other):
                edits[name.span()] = start + edits.get(name.span(), name[0]) + end
    if (words := list(_WORD.finditer(text))) and random.random() < 0.3:
        word = random.choice(words)
        at = random.randrange(2, len(word[0]) - 1)
        misspelt = word[0][:at] + random.choice(["", word[0][at] * 2]) + word[0][at + 1 :]
        edits.setdefault(word.span(), f"{{{word[0]}/{misspelt}}}")
    for (start, stop), slot in sorted(edits.items(), reverse=True):
        text = text[:start] + slot + text[stop:]
    return text


def _number_slot(value: int, random: Random) -> str:
    others = value + random.randint(1, 9), value * 10 ** random.choice([1, 2, 3, 6]), -value
    others += (round(value * random.uniform(1.1, 3) + 1, random.choice([None, 1])),)
    return "{" + "|".join(map(str, (value, *others))) + "}"


def bare_numbers(count: int, random: Random) -> Iterator[str]:
    """As short answers have them."""
    units = "kg/kilograms|g/grams|lb/pounds", "km/kilometres|m/metres|miles", "dollars|euros", ""
    units += "hours/hrs|minutes/min|days", "percent|", ""
    for _ in range(count):
        slot = _number_slot(int(10 ** random.uniform(0, random.choice([2, 4, 8]))), random)
        groups = random.choice(units).split("|")
        yield f"{slot} {{{'|'.join(random.sample(groups, len(groups)))}}}"


def from_wordnet(random: Random) -> Iterator[str]:
    """A sense's words against their opposites or their sisters, in one of WordNet's examples."""
    net, known = wordnet(), forms()
    opposites, similar = net.links("!"), net.links("&")
    parents, children = net.links("@"), net.links("~")

    frames, senses = defaultdict(list), {}
    for synset, gloss in enumerate(net.glosses):
        senses[synset] = own = usual_words(synset, known)
        for example in re.findall(r'"([^"{}<>\[\]|/]+)"', gloss) if own else ():
            frame = re.sub(rf"\b(?:{'|'.join(own)})\w{{0,3}}\b", "\0", example, count=1)
            if frame != example:
                frames[synset].append(frame)
                frames[-1 - int(net.classes[synset])].append(frame)
    for synset, own in senses.items():
        kind = int(net.classes[synset])
        heads = _row(opposites, synset) or [
            n for s in _row(similar, synset) for n in _row(opposites, s)
        ]
        others = heads * 3 + [n for head in heads for n in _row(similar, head)]
        if kind == _NOUN and not heads:
            others = [n for parent in _row(parents, synset) for n in _row(children, parent)]
        others = [n for n in others if senses[n] and set(senses[n]).isdisjoint(own)]
        if _row(opposites, synset):
            times = 4
        else:
            times = int(len(own) > 1 or bool(heads) or random.random() < 0.3)
        for _ in range(times if own else 0):
            groups = [own, *(senses[n] for n in random.sample(others, min(2, len(others))))]
            ending = random.choice(["", *known[own[0]]]) if kind in (_NOUN, _VERB) else ""
            groups = [[known[w][ending] for w in group if ending in known[w]] for group in groups]
            slot = "|".join("/".join(group) for group in groups if group)
            if groups[0] and re.search("[|/]", slot):
                yield random.choice(frames[synset] or frames[-1 - kind]).replace(
                    "\0", f"{{{slot}}}"
                )


def _row(rows, at: int) -> list[int]:
    return rows.keys[rows.bounds[at] : rows.bounds[at + 1]].tolist()


def usual_words(synset: int, known: dict[str, dict[str, str]]) -> list[str]:
    """Of the known lemmas, those for which this sense is a usual one."""
    net = wordnet()
    kind = int(net.classes[synset])
    lemmas = (n for n in _row(net.members, synset) if net.lemmas[n] in known)
    return [net.lemmas[n] for n in lemmas if synset in _row(net.entry_senses, 4 * n + kind)[:2]]


def forms() -> dict[str, dict[str, str]]:
    """For each lemma that has a vector of its own, its forms that have one, by their endings."""
    net, found = wordnet(), defaultdict(dict)
    for word in (word_pieces.FOLDER / "pieces.txt").read_text("ascii").split():
        for entry in net.entries(word) if word.isalpha() and len(word) > 2 else ():
            lemma = net.lemmas[entry // 4]
            ending = next(filter(word.endswith, _ENDINGS), "ed")  # most others are past tenses
            found[lemma].setdefault("" if word == lemma else ending, word)
    return {lemma: own for lemma, own in found.items() if "" in own}
