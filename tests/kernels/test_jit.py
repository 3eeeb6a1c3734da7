"""A kernel gives the same bits as plain Python and as machine code, and compiles only when due."""

import os
import random
import subprocess
import sys
import textwrap

import numpy as np
import pytest

import textsim
from tests.support.paths import EXAMPLES, ROOT
from textsim.jobs.compile.job import each_kind_of_work
from textsim.kernels import plain
from textsim.kernels.jit import Kernel, kernel, unsigned

A = [
    "The ferry leaves the north pier at 9, and it's not back until noon. It costs 3.50.",
    "Crème brûlée für zwei, in C++ or 今天下雨 😀",
    "no no no no no no no no no no no no no no no no no no no no no no no no no no no no no",
    "Owls hunt antidisestablishmentarianisms.",
    "",
]
B = [
    "It is not back until noon. The boat leaves the north pier at 10, and costs 3.50.",
    "Crème für drei, in C# or 今天不下雨",
    "no no yes no no no no no no no no no no no no no no no no no no no no no no no no no",
    "Hawks chase antidisestablishmentarianism.",
    "?!",
]
# What stands in for a download. The neural measures have no kernels.
SETTINGS = {"wmd": {"vectors": "built-in"}, "mean-vector": {"vectors": "built-in"}}
SETTINGS |= {"back-translated": {"translator": str.upper}}
NEURAL = {"bertscore", "cross-encoder", "entailment", "sbert", "use"}


def in_python(kernel, *arguments):
    return plain.run(kernel._function, arguments, 10**9)[0]


def stopped_midway(kernel, *arguments):
    for steps in random.Random(len(arguments)).sample(range(400), 3):
        try:
            return plain.run(kernel._function, arguments, steps)[0]
        except plain.OutOfSteps:
            pass
    return kernel.compiled(*arguments)


@pytest.fixture(params=[in_python, stopped_midway])
def assert_same(request, monkeypatch):
    def check(work):
        compiled = work()
        monkeypatch.setattr(Kernel, "__call__", request.param)
        np.testing.assert_equal(work(), compiled)

    return check


@pytest.mark.parametrize("name", sorted({*textsim.available()} - NEURAL))
def test_every_measure(name, assert_same):
    measure = textsim.measure(name, **SETTINGS.get(name, {}))
    assert_same(lambda: textsim.score(measure.with_corpus(A + B), A, B))


def test_every_other_kind_of_work(assert_same):
    assert_same(lambda: list(each_kind_of_work()))


def test_a_scan_of_the_examples(assert_same):
    assert_same(lambda: textsim.scan(EXAMPLES / "essays").to_dict())


@kernel
def reaching(out, read, own, written):
    out[0] = 5
    scratch = np.zeros(3)
    scratch[unsigned(own)] = out[unsigned(read)]
    out[unsigned(written)] = 1 / int(out[1])


@pytest.mark.parametrize("place", [3, -1])
@pytest.mark.parametrize("which", range(3))
def test_an_index_error_is_raised_and_never_reaches_machine_code(monkeypatch, which, place):
    monkeypatch.setattr(Kernel, "_allowance", lambda _: 1000)
    fresh, out = Kernel(reaching._function), np.ones(3)
    fresh.compiled = lambda *_: "machine code"
    with pytest.raises(IndexError):
        fresh(out, *(place * (number == which) for number in range(3)))
    assert out.tolist() == [1, 1, 1]
    assert fresh(np.zeros(3), 0, 0, 0) == "machine code"  # it divides by zero


def printed(code, **variables):
    command = [sys.executable, "-c", textwrap.dedent(code)]
    done = subprocess.run(command, env=os.environ | variables, capture_output=True, cwd=ROOT)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode().split()


def test_small_inputs_compile_nothing_and_a_large_one_does(tmp_path):
    code = """
        import os, sys, textsim
        textsim.compare("The ferry is running late.", "Our ferry runs late today.")
        print("numba" in sys.modules)
        textsim.scan("examples/essays")
        cached = lambda: sum(len(names) for *_, names in os.walk(os.environ["NUMBA_CACHE_DIR"]))
        print(cached())
        print(textsim.measure("monge-elkan").similarity("ab" * 1000, "ab" * 999 + "c"), cached())
    """
    imported, after_scan, score, after_large = printed(code, NUMBA_CACHE_DIR=str(tmp_path))
    assert (imported, after_scan) == ("False", "0")
    assert float(score) == pytest.approx(1998 / 1999)
    assert int(after_large) > 0


def test_the_cost_of_a_measure_is_that_of_its_machine_code():
    code = """
        import textsim
        from textsim.kernels import transport
        textsim.fit("examples/pairs.csv", label="similarity", measures=["static-embedding"])
        print(len(transport.products.compiled.signatures), transport.products.always_compiled)
    """
    assert printed(code) == ["1", "False"]


def test_compiling_ahead_leaves_no_kernel_out():
    textsim.measure("meteor").similarity("an owl", "a bat")  # skips without WordNet
    code = f"""
        import importlib, pkgutil, textsim
        from textsim import kernels
        from textsim.kernels.jit import Kernel

        def forms():
            for found in pkgutil.iter_modules(kernels.__path__):
                module = importlib.import_module(f"textsim.kernels.{{found.name}}")
                for name, own in vars(module).items():
                    if isinstance(own, Kernel) and not name.startswith("_"):
                        yield f"{{found.name}}.{{name}}", len(own.compiled.signatures)

        textsim.compile_kernels()
        ahead = dict(forms())
        for name in {{*textsim.available()}} - {NEURAL | {"back-translated", "pos-ngrams"}!r}:
            vectors = {{"vectors": "built-in"}} if name in ("wmd", "mean-vector") else {{}}
            textsim.score(textsim.measure(name, **vectors), {A!r}, {B!r})
        textsim.scan("examples/essays")
        print("Missed:", *(name for name, count in forms() if count != ahead[name] or not count))
    """
    assert printed(code)[-1] == "Missed:"
