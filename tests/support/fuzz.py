"""Seeded fuzzing of specs, model files and setups: python tests/fuzz.py SECONDS [TARGET] [FIRST].

Case n is the same in every run, so FIRST repeats a finding. A crash leaves its case in the file
that is named at the start. Nothing is downloaded, and no neural model or translator runs.
FUZZ_COSTLY=1 also scores with the measures that are first built from all of WordNet.
"""

import contextlib
import faulthandler
import io
import itertools
import json
import os
import random
import re
import signal
import sys
import tempfile
import time
import tomllib
import traceback
import warnings
import zipfile
from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np

import textsim
from tests.support.essays import essay
from tests.support.news import made_up, write_news
from tests.support.paths import FIXTURES
from tests.support.rewrites import CLASSES, classes, rewrites, write_pairs
from textsim.basics.extras import MissingExtra
from textsim.combine.built_in import FILE as BUILT_IN
from textsim.experiments.article_models.article_model import ArticleModel
from textsim.jobs.attribute.grading.grades import Grades
from textsim.measures import registry
from textsim.storage import archive

MOST_BYTES, MOST_SECONDS = 4 << 30, 20
PAIRS, RATINGS = rewrites(30)
ORDINARY = [
    ("The 2 owls do not hunt at night. They sleep.", "An owl hunts mice at night, and sleeps."),
    ("The ferry is running late.", "Our ferry runs late today."),
    ("No.", "!"),
    *PAIRS[:5],
]
ARTICLES = [made_up(1).articles[0].text, "One line.", "It said “2”, in Rome. The owl hunts. " * 9]
LACKING = FileNotFoundError, MissingExtra  # a resource is looked for when it is first used


class Finding(BaseException):
    """Not an Exception, so that no handler in textsim can take it."""


def require(holds, what):
    if not holds:
        raise Finding(what)


def require_own_words(error):
    """A message is taken to be clear if a `raise` in textsim wrote it."""
    last = traceback.extract_tb(error.__traceback__)[-1]
    if "textsim" not in Path(last.filename).parts[-4:] or not last.line.startswith("raise"):
        raise Finding("unclear message") from error


# Specs

ONE_WORD = r"""
    0 1 2 3 -1 7 64 255 256 1000 65536 999999999 1000000000 2147483648 0.0 -0.0 0.5 1.0
    0.999999999 1e-9 1e-30 5e-324 2.5 100.0 1e9 1e308 1e999 -1e999 nan True False None
    () (1,) (1,2) (2,1) (0,1) (1,1000000000) (1,2,3) (1.0,2.0) (a,b) (a,1) ((1,2),)
    (None,) (True,True) ('',) (('a','b'),) char word token stem lemma stopword pos en de
    zh xx EN en-GB ../en f precision recall mean min max a b path li pmi soc-pmi exact
    trigrams lsa esa vectors lin wu-palmer ho islam-inkpen n v apertium 13a ~no-one
    '' "\u0000" "\ud800" "\n" 'é{' lcs() (lcs(),)
"""
LITERALS = [*ONE_WORD.split(), "' '", "9" * 100, "x" * 5000, "(the, 'an owl', 'mice at night')"]
SIGNS = [*"()[],='\"\\ .-e0", "\0", "\ud800", "٣", "measure="]
COSTLY = r"esa|lsa|pmi|trigrams|islam|random-walk|projection|substituted"


def drawn_spec(draw, depth=0):
    name = draw.choice(names())
    taken = registry.entry(name).parameters
    chosen = draw.sample(taken, min(len(taken), draw.choice([0, 1, 1, 1, 2, 2, 3])))

    def value(parameter):
        if depth < 3 and parameter.name in ("measure", "word") and draw.random() < 0.6:
            inner = drawn_spec(draw, depth + 1)
            return draw.choice([inner, json.dumps(inner)])
        if draw.random() < 0.3:
            return draw.choice(LITERALS)
        some = draw.sample(LITERALS, 25)  # most are refused, and extremes that pass matter more
        return next((own for own in some if passes(f"{name}({parameter.name}={own})")), some[0])

    return f"{name}({', '.join(f'{p.name}={value(p)}' for p in chosen)})"


@cache
def passes(spec):
    try:
        return bool(textsim.measure(spec))
    except Exception as error:
        return not isinstance(error, TypeError | textsim.InputError)


@cache
def names():
    return textsim.available()


def spec_case(draw, folder):
    spec = drawn_spec(draw)
    while draw.random() < 0.15:
        at = draw.randrange(len(spec) + 1)
        spec = spec[:at] + draw.choice(SIGNS) * draw.choice([0, 1, 1, 50]) + spec[at + 1 :]
    return ascii(spec), lambda: check_spec(spec)


def check_spec(spec):
    try:
        measure = textsim.measure(spec)
    except (TypeError, textsim.InputError, *LACKING) as error:
        require_own_words(error)
        return "refused"
    require(textsim.measure(str(measure)) == measure, "str() gives another measure")
    if re.search("back-translated|sbert|bertscore|cross-encoder|use\\b", spec):
        return "made"
    if re.search(COSTLY, spec) and not os.environ.get("FUZZ_COSTLY"):
        return "made"
    try:
        if measure.needs_corpus and len(spec) % 2:
            measure = measure.with_corpus([text for pair in ORDINARY for text in pair])
        require(0 <= measure.similarity(*ORDINARY[0]) <= 1, "a score is out of range")
    except (TypeError, textsim.InputError, *LACKING) as error:
        require_own_words(error)
        return "refused in use"
    return "scored"


# Model files

NUMBERS = [0, 1, -1, 2, 3, 1000, 10**6, 10**9, 2**31, 2**63 - 1, -(2**63), 0.5, -0.5]
NUMBERS += [1e-300, 1e30, 1e300, -1e300, 1.7e308, float("inf"), float("nan")]
VALUES = [*NUMBERS, 10**400, None, True, False, "", "x", "1", [], {}, [[]], [None], [1, 0], ["a"]]
VALUES += ["exp", "shares", "softmax", "coupled", "votes", "largest", "logistic-shares", "trees"]
DTYPES = ["?", "i1", "u1", "i4", "u8", "i8", "f2", "f4", "f8", ">f8", ">i8", "c16", "U3", "m8[s]"]


@cache
def seeds():
    """The bytes of each fixture and of each model in it, and a small model of each learner."""
    from sklearn import ensemble, linear_model, naive_bayes, svm

    few = {"n_estimators": 3, "random_state": 0}
    ratings = [linear_model.Ridge(), linear_model.PoissonRegressor(), svm.SVR()]
    ratings += [ensemble.RandomForestRegressor(**few), ensemble.AdaBoostRegressor(**few)]
    kinds = [linear_model.LogisticRegression(), linear_model.SGDClassifier("log_loss", tol=1)]
    kinds += [naive_bayes.GaussianNB(), svm.SVC(), ensemble.RandomForestClassifier(**few)]
    fitted = ["tfidf(n=(1, 2))", "char-ngrams", "weighted-overlap", "best-sentence"]
    fitted += ["lsa(dimensions=3, lemmas=False)", "compositional(word=pmi)"]
    paths = [*sorted(FIXTURES.glob("*.textsim")), BUILT_IN]
    found = [path.read_bytes() for path in paths]
    for content in (archive.read(path.read_bytes()) for path in paths):
        inner = [
            m["model"] | {"kind": "combiner"} for m in content.get("measures", []) if "model" in m
        ]
        found += [
            packed({"format": 1, "kind": content["kind"]} | own)
            for own in inner + content.get("members", [])
        ]
    with tempfile.TemporaryDirectory() as folder:
        for number, learner in enumerate(ratings + kinds):
            if "random_state" in learner.get_params():
                learner.set_params(random_state=0)
            is_rating, odd = learner in ratings, number % 2 == 1
            combiner = textsim.Combiner(
                ["rouge-1", fitted[number % len(fitted)]],
                learner,
                log=odd,
                top_if_equal=odd,
                **({"clip": odd} if is_rating else {"order": CLASSES}),
            )
            combiner.fit(PAIRS, RATINGS if is_rating else classes(RATINGS))
            combiner.save(path := Path(folder, "seed"))
            found.append(path.read_bytes())
    return found


def packed(content):
    archive.write(stream := io.BytesIO(), content)
    return stream.getvalue()


def slots(draw, holder, trail=""):
    """Each place in nested tables and lists; of a long list, only a few."""
    keys = holder if isinstance(holder, dict) else range(len(holder))
    for key in keys if len(keys) < 20 else draw.sample(list(keys), 2):
        yield holder, key, f"{trail}/{key}"
        if isinstance(holder[key], dict | list):
            yield from slots(draw, holder[key], f"{trail}/{key}")


def other_array(draw, array):
    def with_value(where):
        value = draw.choice(NUMBERS)
        changed = array.copy()
        changed.flat[where] = np.array(value).astype(array.dtype)
        return changed

    changes = [
        lambda: with_value(draw.randrange(array.size)),
        lambda: with_value(draw.randrange(array.size)),
        lambda: with_value(slice(None)),
        lambda: array.astype(draw.choice(DTYPES)),
        lambda: (array * draw.choice(NUMBERS)).astype(array.dtype),
        lambda: array[draw.choice([np.s_[:0], np.s_[:1], np.s_[1:], np.s_[::-1], None])],
        lambda: array[..., draw.choice([np.s_[:0], np.s_[:1], np.s_[1:], np.s_[::-1], None])],
        lambda: array.repeat(draw.choice([2, 30]), draw.choice([0, -1])),
        lambda: draw.choice([array.T, array.ravel(), np.array(array.flat[0]), array.tolist()]),
    ]
    with warnings.catch_warnings(action="ignore"), contextlib.suppress(Exception):
        return (
            np.asarray(found) if isinstance(found := draw.choice(changes)(), np.generic) else found
        )
    return array


def mutate(draw, content, values):
    places = list(slots(draw, content))
    arrays = [place for place in places if isinstance(place[0][place[1]], np.ndarray)]
    holder, key, trail = draw.choice(arrays if arrays and draw.random() < 0.5 else places)
    old, chance = holder[key], draw.random()
    if chance < 0.08:
        del holder[key]
        return f"{trail} deleted"
    if isinstance(old, np.ndarray) and chance < 0.9:
        holder[key] = other_array(draw, old)
    elif isinstance(old, list) and chance < 0.5:
        holder[key] = draw.choice([old[1:], old[:1], old * 2, old[::-1], [[x] for x in old]])
    elif key == "spec" and isinstance(old, str) and chance < 0.8:
        given = list(re.finditer(r"(?<==)[^,()]+", old)) or [re.match("", old)]
        at = draw.choice(given)
        holder[key] = old[: at.start()] + draw.choice(LITERALS) + old[at.end() :]
    else:
        holder[key] = json.loads(json.dumps(draw.choice(values)))
    return f"{trail} = {' '.join(ascii(holder[key]).split()):.200}"


def damaged(draw, data, reach=None):
    at = draw.randrange(min(len(data), reach or len(data)))
    if not reach and draw.random() < 0.5:  # the zip's directory
        at = max(0, len(data) - draw.randrange(1, 400))
    size = draw.choice([1, 1, 1, 2, 4, 512])
    patch = draw.choice([draw.randbytes(size), bytes(size), b"\xff" * size, b"9" * size, b""])
    return data[:at] + patch + draw.choice([data[at + size :]] * 4 + [data[at:], b""])


def model_case(draw, folder):
    number, path = draw.randrange(len(seeds())), folder / "case.textsim"
    path.write_bytes(data := seeds()[number])
    chance = draw.random()
    if chance < 0.15:
        said = "damaged bytes"
        path.write_bytes(damaged(draw, data))
    elif chance < 0.25:
        with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(path, "w") as new:
            said = draw.choice(old.namelist())
            for name in old.namelist():
                new.writestr(
                    name, damaged(draw, old.read(name), 128) if name == said else old.read(name)
                )
    else:
        content = archive.read(path.read_bytes())
        said = "; ".join(mutate(draw, content, VALUES) for _ in range(draw.choice([1, 1, 1, 2])))
        path.write_bytes(packed(content))
    return f"seed {number}: {said}", lambda: check_model(path)


def check_model(path):
    try:
        model = textsim.load(path)
    except textsim.InputError as error:
        require(str(path) in str(error), "the message does not name the file")
        require(not isinstance(error.__cause__, MemoryError), "a huge allocation")
        return "refused"
    try:
        for found in outputs(model):
            found = np.asarray(found)
            require(found.dtype.kind in "Ub" or np.isfinite(found).all(), "a value is not finite")
    except LACKING:
        return "lacks a resource"
    return "predicted"


def outputs(model):
    if isinstance(model, Grades):
        yield [s.score for s in textsim.attribute(ARTICLES[0], [ARTICLES[2]], grades=model)]
    elif isinstance(model, ArticleModel):
        for scores in model.predict(ARTICLES):
            require(scores.ndim == 1 and scores.dtype.kind == "f", "scores are of the wrong form")
            yield scores
    else:
        found = model.predict(ORDINARY)
        require(found.shape == (len(ORDINARY),), "predictions are of the wrong shape")
        yield found
        if hasattr(model, "predict_proba"):
            yield model.predict_proba(ORDINARY)
        if model._combination.is_ranked:
            require(0 <= model.similarity(*ORDINARY[1]) <= 1, "a score is out of range")


# Setups

SETUPS = [
    """
    format = 1
    about = "Ratings"
    ranked = true
    table = { file = "ratings.csv", label = "y", a = "a", b = "b", skip_missing = false }
    measures = { some = ["rouge-1", "tfidf"] }
    defaults = { folds = 2, repeats = 1, seed = 0, split = "texts", metrics = ["pearson"] }
    [[systems]]
    name = "one"
    measures = ["@some"]
    learners = [{ name = "svm", C = 10, kernel = "rbf" }, { name = "tree", max_depth = 2 }]
    blend = true
    clip = [0, 5]
    log = true
    corpus = "scored"
    published = { pearson = [0.5] }
    [[systems]]
    name = "two"
    model = "built-in"
    note = "A note"
    evaluate = "test"
    train_on = {}
    """,
    """
    task = "pairs"
    table = { file = "classes.csv", label = "y", order = ["new", "edited", "copied"] }
    [[systems]]
    name = "one"
    measures = ["rouge-1", "lcs"]
    learners = ["naive-bayes"]
    each = false
    select = "forward"
    most = 1
    folds = 2
    top_if_equal = true
    metrics = ["accuracy"]
    """,
    """
    task = "attribution"
    [corpus]
    clean = false
    measure = "tfidf"
    train_on_labels = false
    dev = 0.2
    test = 0.2
    seed = 1
    [[systems]]
    name = "svr"
    seed = 1
    published = { spearman = 0.3 }
    settings = { n = 1, tfidf = true, drop_stopwords = false, min_df = 2, max_df = 1.0, most = 9 }
    [[systems]]
    name = "again"
    model = "svr"
    like = "svr"
    [[systems]]
    name = "both"
    members = ["svr", "again"]
    """,
    """
    task = "alignment"
    dataset = "pan13"
    [[systems]]
    name = "align"
    measure = "tfidf"
    threshold = 0.5
    published.plagdet = { all = 0.8 }
    """,
]
MISTAKES = [0, 1, -1, 2, 100, 10**12, 0.0, 0.5, 1.5, float("nan"), float("inf"), True, False, ""]
MISTAKES += ["x", "3", "true", "lcs", "lcs(n=2", "@x", ".", "gbr", "length", "ratings.csv", "a", {}]
MISTAKES += [[], [1], ["x"], [[]], [{}], [5, 0], [1, "x"], [[1, 2], [3]], {"x": 1}, {"name": "x"}]


def toml(value):
    if isinstance(value, dict):
        return f"{{{', '.join(f'{json.dumps(k)} = {toml(v)}' for k, v in value.items())}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(toml, value))}]"
    return repr(value) if isinstance(value, float) else json.dumps(value)


def write_corpora(folder):
    write_pairs(folder / "ratings.csv", PAIRS, RATINGS)
    write_pairs(folder / "classes.csv", PAIRS, classes(RATINGS))
    (folder / "attribution").mkdir()
    write_news(folder / "attribution", made_up(8))
    feature = 'this_offset="0" this_length="200" source_offset="0" source_length="200"'
    for name, text in {
        "susp/suspicious-document1.txt": " ".join(essay(0, 4) + essay(1, 4)),
        "src/source-document1.txt": " ".join(essay(0, 8)),
        "02-no-obfuscation/suspicious-document1-source-document1.xml": (
            f'<document><feature name="plagiarism" {feature}/></document>'
        ),
    }.items():
        (path := folder / "alignment" / name).parent.mkdir(parents=True)
        path.write_text(text)


def setup_case(draw, folder):
    if not (folder / "ratings.csv").exists():
        write_corpora(folder)
    content, meant = tomllib.loads(draw.choice(SETUPS)), None
    data = folder / content.get("task", "pairs")
    if draw.random() < 0.25:
        holder, key, trail = draw.choice([s for s in slots(draw, content) if type(s[1]) is str])
        for own in list(holder):
            holder[own + own[-1] * (own == key)] = holder.pop(own)
        said, meant = f"{trail} misspelt", key if len(key) > 1 and key != "some" else None
    else:
        said = mutate(draw, content, MISTAKES)
    path = folder / "setup.toml"
    path.write_text("".join(f"{key} = {toml(value)}\n" for key, value in content.items()))
    arguments = [path, "--workers", 1, *(["--data", data] if data.exists() else [])]
    return f"{data.name}: {said}", lambda: check_setup(arguments, meant)


def check_setup(arguments, meant):
    from textsim.cli import main

    with contextlib.redirect_stderr(io.StringIO()), open(os.devnull, "w") as nowhere:
        try:
            with contextlib.redirect_stdout(nowhere):
                main(["experiment", *map(str, arguments)])
        except SystemExit as stop:
            code, error = stop.code, stop.__context__
    require(not meant or f"Did you mean {meant!r}" in str(code), "the right key is not named")
    if code and not isinstance(error, OSError):  # which names its file
        require_own_words(error)
    return "refused" if code else "ran"


# Running

TARGETS = {"specs": spec_case, "models": model_case, "setups": setup_case}


NEURAL = {"torch", "spacy", "transformers", "sentence_transformers", "huggingface_hub"}


class NoNetworks:
    """An import hook, by which these libraries seem not to be installed."""

    def find_spec(self, name, path, target=None):
        if name in NEURAL:
            raise ModuleNotFoundError(name, name=name)


def confine(folder):
    import resource

    from textsim.resources import downloads

    def refuse(*arguments):
        raise FileNotFoundError("The fuzzer downloads nothing.")

    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    signal.signal(signal.SIGALRM, lambda *_: require(False, "a hang"))
    faulthandler.enable()
    sys.meta_path.insert(0, NoNetworks())
    downloads._install = refuse
    os.environ.update(TEXTSIM_TRACEBACK="1", TEXTSIM_CACHE=str(folder / "cache"))
    os.chdir(folder)


def fuzz(target, seconds, first, folder):
    """Prints the first case of each kind of finding, and returns how many kinds there are."""
    outcomes, kinds, end = Counter(), set(), None
    for number in itertools.count(first):
        said, check = TARGETS[target](random.Random(number), folder)
        (folder / "case.txt").write_text(f"{target} {number}: {said}\n")
        signal.alarm(MOST_SECONDS)
        faulthandler.dump_traceback_later(3 * MOST_SECONDS, exit=True)  # a kernel hears no alarm
        try:
            outcomes[check()] += 1
        except (Exception, Finding) as error:
            outcomes["FAILED"] += 1
            cause = error.__cause__ or error
            frames = traceback.extract_tb(cause.__traceback__)
            own = [f"{Path(f.filename).name}:{f.lineno}" for f in frames if "textsim" in f.filename]
            where = own[-1] if own else re.sub(r"\d+|\s*=.*", "", said.split(": ")[-1])[-30:]
            if (type(cause), where) not in kinds:
                kinds.add((type(cause), where))
                print(f"{target} {number}: {said:.300}\n    {where} {cause!r:.200}", flush=True)
        signal.alarm(0)
        faulthandler.cancel_dump_traceback_later()
        end = end or time.monotonic() + seconds  # the first case pays for imports and seeds
        if time.monotonic() > end:
            break
    print(f"{target}: {outcomes.total():,} cases in {seconds:g} s, {dict(outcomes)}", flush=True)
    return len(kinds)


def main(seconds, target=None, first=0):
    with tempfile.TemporaryDirectory(prefix="fuzz-") as folder:
        print(f"The current case is in {Path(folder, 'case.txt')}.", flush=True)
        confine(Path(folder))
        targets = [target] if target else TARGETS
        return sum(fuzz(own, float(seconds), int(first), Path(folder)) for own in targets)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) > 0)
