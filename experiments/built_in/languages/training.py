"""Learning the entries' vectors from translations, whose English vectors are the target.

One network, for all languages, corrects the teachers' guesses. So what the translations teach
reaches the many words that they do not contain. Those that they contain get a part of their own.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch
import wordfreq
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.functional import normalize

from textsim.resources.meanings import split_words
from textsim.resources.word_pieces import word_vectors
from textsim.text import languages
from textsim.text.batch import Batch
from textsim.text.sequences import Sequences

from . import parallel, table
from .guesses import DIMENSIONS, Guesses, english
from .table import CODES, Terms

EPOCHS, AT_A_TIME, RATE, OWN_RATE = 4, 128, 1.5e-3, 0.08
HIDDEN, DROPOUT, OWN_DROPOUT, DAMPING = 768, 0.1, 0.4, 0.003
SHARPNESS = 12  # of the choice among a batch's translations
CHOOSING, ALIGNING, DENYING = 0.3, 1.0, 0.3  # the weights of their losses
SPOKEN_TIMES = 2  # the written sentences are few, and the only ones like speech
LONGEST = 48  # words


class Sentences(NamedTuple):
    """Rows of words, filled up with 0. A word is a row of `fixed`, or else an entry."""

    ids: Tensor
    entries: Tensor  # for each id; -1 if it is not listed
    fixed: Tensor  # for each id


class Lesson(NamedTuple):
    foreign: Sentences
    english: Sentences
    denies: Tensor  # for each sentence


class Student(nn.Module):
    def __init__(self, guesses: Guesses) -> None:
        super().__init__()
        names, pieces = english()
        self.guesses, self.size = guesses, pieces.shape[1]
        self.directions, self.lengths = normalize(pieces), pieces.norm(dim=1).log()
        self.rarities = _rarity(
            [wordfreq.word_frequency(name, "en", minimum=1e-8) for name in names]
        )
        self.own_rarities = _rarity(guesses.entries.frequencies)
        self.letters = torch.tensor(list(map(len, guesses.entries.words))).log()
        self.languages = torch.from_numpy(guesses.entries.languages)
        self.choosing = nn.Sequential(nn.Linear(6, 32), nn.ReLU(), nn.Linear(32, 1))
        self.first = nn.Linear(DIMENSIONS + self.size + 8, HIDDEN)
        self.by_language = nn.Embedding.from_pretrained(torch.zeros(len(CODES), HIDDEN), False)
        self.last = nn.Linear(HIDDEN, self.size + 4)
        for layer in (self.choosing[-1], self.last):
            nn.init.zeros_(layer.weight), nn.init.zeros_(layer.bias)

    def forward(self, entries: Tensor, own: Tensor) -> tuple[Tensor, Tensor]:
        """The entries' vectors, and the log odds that each denies."""
        taught, nearest = self.guesses.vectors[entries].float(), self.guesses.nearest[entries]
        closeness, rarity = (
            self.guesses.closeness[entries].float(),
            self.own_rarities[entries, None],
        )
        guess, directions = normalize(taught @ self.guesses.linear), self.directions[nearest]
        lead, agreement = (
            5 * (closeness - closeness[:, :1]),
            (directions @ guess[..., None])[..., 0],
        )
        gaps = self.rarities[nearest] - rarity
        cues = [lead, 3 * closeness, 3 * agreement, gaps, gaps.abs(), rarity.expand_as(gaps)]
        shares = (5 * lead + 3 * self.choosing(torch.stack(cues, 2))[..., 0]).softmax(1)
        mixed = (shares[:, None] @ directions)[:, 0]
        means = [(shares * cue).sum(1) for cue in (self.lengths[nearest], *cues[1:4])]
        facts = [
            *means,
            3 * closeness[:, 0],
            mixed.norm(dim=1),
            rarity[:, 0],
            self.letters[entries],
        ]
        given = functional.dropout(torch.cat([taught, mixed], 1), DROPOUT, self.training)
        with torch.autocast("cpu", torch.bfloat16):
            hidden = self.first(torch.cat([10 * given, torch.stack(facts, 1)], 1))
            hidden = hidden + self.by_language(self.languages[entries]).bfloat16()
            out = self.last(hidden.relu()).float()
        extra, (trust, scale, length, denial) = out[:, : self.size], out[:, self.size :].T
        start = trust.exp()[:, None] * mixed + 0.5 * guess + 0.05 * extra
        # A common word starts short, as in the English table.
        length = (0.5 + 0.2 * scale) * means[0] + 0.3 * length + 0.4 * rarity[:, 0].clip(max=0)
        vectors = (
            normalize(normalize(start) + own[:, :-2]) * (length + 3 * own[:, -2]).exp()[:, None]
        )
        return vectors, denial + 20 * own[:, -1] - 5


def _rarity(frequencies) -> Tensor:
    return -torch.tensor(frequencies).float().log10() - 4


def lessons(guesses: Guesses) -> list[Lesson]:
    """For each language."""
    entries, count = guesses.entries, len(guesses.entries.words)
    blank = Terms(np.zeros((count, 1), int), np.ones((count, 1)), np.sign(entries.languages))
    lexicon, starts = table.packed(entries, blank, np.zeros(count))
    order, found = starts.argsort(), []
    for number, language in enumerate(CODES[1:], 1):
        pairs = parallel.learnt(language) + parallel.spoken(language) * (SPOKEN_TIMES - 1)
        words, theirs = (split_words(Batch(list(side), False)) for side in zip(*pairs, strict=True))
        known = lexicon.languages(words, np.arange(len(pairs)))[1]
        is_piece = np.diff(word_vectors(words).bounds) == 1
        parts = lexicon.parts(words, np.full(len(words.ids), number, np.uint8), known, is_piece)
        listed = np.where(parts.records < 0, -1, order[starts[order].searchsorted(parts.records)])
        denials = np.array([languages.negates(word, "en") for word in theirs.vocabulary], int)
        sides = _padded(parts.words, listed), _padded(theirs, np.full(theirs.size, -1))
        found.append(Lesson(*sides, torch.from_numpy(theirs.totals(denials) > 0).float()))
    return found


def _padded(words: Sequences, entries: np.ndarray) -> Sentences:
    rows, norms, weights, *_ = word_vectors(words)
    ids = np.zeros((len(words.lengths), words.lengths.max()), int)
    ids[np.arange(ids.shape[1]) < words.lengths[:, None]] = words.ids + 1
    fixed = np.pad(rows * (weights / norms)[:, None], ((1, 0), (0, 0))).astype(np.float32)
    return Sentences(*map(torch.from_numpy, (ids[:, :LONGEST], np.append(-1, entries), fixed)))


def _batches(lesson: Lesson, random: np.random.Generator) -> Iterator[Tensor]:
    """Sentences of about one length go together, and are harder to tell apart."""
    lengths = (lesson.english.ids > 0).sum(1).numpy()
    order = (lengths * random.uniform(0.8, 1.25, len(lengths))).argsort()
    return map(torch.from_numpy, np.array_split(order, len(order) // AT_A_TIME))


def _loss(vectors: Tensor, denials: Tensor, wanted: Tensor, denies: Tensor) -> Tensor:
    """For rows of foreign words, and the rows of English words that translate them."""
    sums = vectors.sum(1), wanted.sum(1)
    cosines = normalize(sums[0]) @ normalize(sums[1]).T
    is_twin = (normalize(sums[1]) @ normalize(sums[1]).T > 0.999).fill_diagonal_(False)
    odds, own = (SHARPNESS * cosines).masked_fill(is_twin, -99), torch.arange(len(cosines))
    choosing = functional.cross_entropy(odds, own) + functional.cross_entropy(odds.T, own)
    ratios = ((sums[0].norm(dim=1) + 0.01) / (sums[1].norm(dim=1) + 0.01)).log()
    weights = vectors.norm(dim=2).clip(1e-6), wanted.norm(dim=2).clip(1e-6)
    links = vectors @ wanted.mT / weights[0][:, :, None] / weights[1][:, None]
    sides = zip((links.amax(2), links.amax(1)), (weights[0].detach(), weights[1]), strict=True)
    aligning = sum(((best * weight).sum(1) / weight.sum(1)).mean() / 2 for best, weight in sides)
    none = functional.softplus(denials).sum(1) + 1e-3  # less the logarithm of no word denying
    denying = ((1 - denies) * none - denies * (-(-none).expm1()).log()).mean()
    fit = -cosines.diag().mean() + 0.3 * ratios.square().mean()
    return fit + CHOOSING * choosing - ALIGNING * aligning + DENYING * denying


def trained(guesses: Guesses, every: list[Lesson]) -> tuple[Student, Tensor]:
    """The network, and each entry's own part."""
    torch.manual_seed(0)
    random, student = np.random.default_rng(0), Student(guesses)
    steps = [(x, rows) for _ in range(EPOCHS) for x in every for rows in _batches(x, random)]
    own = torch.zeros(len(guesses.vectors), student.size + 2)
    squares = torch.zeros(len(own), 3)  # AdaGrad's, for the direction, the length and the denial
    kinds = torch.tensor([0] * student.size + [1, 2])
    optimiser = torch.optim.AdamW(student.parameters(), RATE, weight_decay=0.05, fused=True)
    rate = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda n: min(n / 100, 1 - n / len(steps)))
    for at in random.permutation(len(steps)):
        (foreign, target, denies), rows = steps[at]
        ids, theirs = (x.ids[rows][:, : (x.ids[rows] > 0).sum(1).max()] for x in (foreign, target))
        distinct, ids = ids.unique(return_inverse=True)
        (places,) = torch.where(foreign.entries[distinct] >= 0)
        entries, shared = foreign.entries[distinct[places]].unique(return_inverse=True)
        some = own[entries].requires_grad_()
        vectors, denials = student(entries, some * (torch.rand(len(some), 1) > OWN_DROPOUT))
        vectors = foreign.fixed[distinct].index_put((places,), vectors[shared])
        denials = torch.full((len(distinct),), -20.0).index_put((places,), denials[shared])
        optimiser.zero_grad()
        in_rows = functional.embedding(ids, vectors)
        _loss(in_rows, denials[ids], target.fixed[theirs], denies[rows]).backward()
        nn.utils.clip_grad_norm_(student.parameters(), 1)
        optimiser.step()
        rate.step()
        squares[entries] += torch.zeros(len(some), 3).index_add(1, kinds, some.grad.square())
        own[entries] -= OWN_RATE * some.grad / (squares[entries].sqrt() + DAMPING)[:, kinds]
    return student.eval(), own


@torch.no_grad()
def results(student: Student, own: Tensor, entries: Tensor) -> tuple[Tensor, Tensor]:
    """Each entry's vector, and the chance that it denies."""
    found = [student(some, own[some]) for some in entries.split(2048)]
    vectors, denials = map(torch.cat, zip(*found, strict=True))
    return vectors, denials.sigmoid()
