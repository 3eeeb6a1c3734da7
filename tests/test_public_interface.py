"""Programs are written against these lines. A line may be added or widened, but never lost.

`python -m tests.test_public_interface` adds the new lines to the record.
"""

import inspect
from pathlib import Path

import typer

import textsim
import textsim.attribution
from textsim import cli
from textsim.attribution.cleaning import Cleaned
from textsim.attribution.flags import Flag
from textsim.attribution.sentences import Attribution, Match, Sentence
from textsim.combine.explanation import Explanation
from textsim.combine.model import Model
from textsim.measures import registry
from textsim.reuse.passage import Passage

RECORD = Path(__file__).with_name("public_interface.txt")
RESULTS = [Attribution, Cleaned, Explanation, Flag, Match, Model, Passage, Sentence]
# Programs get these from textsim, and never make them.
RETURNED = [textsim.Attribution, textsim.Model, textsim.SearchResult, textsim.Passages]
RETURNED += [textsim.Comparison, textsim.Evaluation, textsim.Experiment, textsim.Fit, textsim.Scan]
RETURNED += [*RESULTS, textsim.DocumentPair, textsim.Estimate]
RETURNED += [textsim.CorpusScore, textsim.Ranking, textsim.Deduplication, textsim.Matching]
RETURNED += [textsim.RewordedPair, textsim.RewordedPassage, textsim.Study, textsim.StudiedArticle]
UNCALLED = textsim.InputError, textsim.TextSimilarityMeasure


def parameters(found):
    return f"({', '.join(str(own.replace(annotation=own.empty)) for own in found)})"


def called(function):
    signature = inspect.signature(function)
    plain = [own.replace(annotation=own.empty) for own in signature.parameters.values()]
    return str(inspect.Signature(plain))


def members(name, kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("textsim")]
    names = {key for base in ours for key in [*vars(base), *inspect.get_annotations(base)]}
    for key in sorted(key for key in names if not key.startswith(("_", "set_"))):  # scikit-learn's
        member = getattr(kind, key, None)
        yield f"{name}.{key}{called(member) if inspect.isfunction(member) else ''}"


def of_python():
    for module in (textsim, textsim.attribution):
        for key in module.__all__:
            name, found = f"{module.__name__}.{key}", getattr(module, key)
            is_called = callable(found) and found not in UNCALLED
            is_called = is_called and found not in RETURNED
            yield name + (called(found) if is_called else "")
            if isinstance(found, type):
                yield from members(name, found)
    for kind in RESULTS:
        yield from members(f"result {kind.__name__}", kind)


def of_measures():
    for key in textsim.measures.__all__:
        kind = getattr(textsim.measures, key)
        own = " with statistic" * hasattr(kind, "statistic")
        yield f"textsim.measures.{key} is {registry.name_of(kind)}{own}"
    for name in textsim.available():
        yield name + parameters(registry.entry(name).parameters)


def of_commands():
    for name, command in typer.main.get_command(cli._app).commands.items():
        for own in command.params:
            is_flag = own.opts[0].startswith("-")
            written = " ".join([*own.opts, *own.secondary_opts]) if is_flag else own.metavar
            yield f"$ textsim {name} {written}{' (required)' * own.required}"


def interface():
    return [*of_python(), *of_measures(), *of_commands()]


def recorded():
    return RECORD.read_text(encoding="utf-8").splitlines()


def test_the_interface_is_as_recorded():
    present = interface()
    assert [line for line in recorded() if line not in present] == [], "Programs rely on these."
    assert sorted(present) == sorted(recorded()), "If these are meant to be public, record them."


def test_dir_lists_the_public_names():
    assert {*textsim.__all__} <= {*dir(textsim)}
    assert dir(textsim.measures) == sorted(textsim.measures.__all__)


if __name__ == "__main__":
    RECORD.write_text("\n".join([*dict.fromkeys(recorded() + interface()), ""]), encoding="utf-8")
