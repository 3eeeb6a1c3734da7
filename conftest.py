"""A test or an example that lacks a resource or an extra skips, unless they are required."""

import doctest
import os

import pytest

from textsim.basics.errors import MissingResource
from textsim.basics.extras import MissingExtra
from textsim.kernels.jit import Kernel

# Or the tests' order would decide how a kernel runs. tests/kernels/test_jit.py tries both ways.
Kernel.always_compiled = True


@pytest.fixture(scope="session", autouse=True)
def _own_record_of_outputs(tmp_path_factory):
    os.environ["XDG_STATE_HOME"] = str(tmp_path_factory.mktemp("state"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    try:
        return (yield)
    except (MissingExtra, MissingResource, doctest.UnexpectedException) as error:
        cause = error.exc_info[1] if isinstance(error, doctest.UnexpectedException) else error
        lacking = isinstance(cause, MissingExtra | MissingResource)
        if not lacking or os.environ.get("TEXTSIM_REQUIRE_DATA"):
            raise
        pytest.skip(str(cause))


pytest_runtest_setup = pytest_runtest_call
