from contextlib import ExitStack
from functools import cache

import pytest

from tests.support.makers.rigs import CASES, MAKERS, Rig
from tests.support.servers import studio_in_thread


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    """Starting one is the slow part, so a module's tests share it, each on its own canvas."""
    with studio_in_thread(tmp_path_factory.mktemp("home")) as running:
        yield running


@pytest.fixture(scope="module")
def rigs(studio):
    with ExitStack() as stack:
        yield cache(lambda name: Rig(studio, name, stack.enter_context(MAKERS[CASES[name].service]())))


@pytest.fixture
def rig(rigs, canvas, name):
    rig = rigs(name)
    rig.canvas = canvas
    rig.maker.reset()
    yield rig
    assert rig.maker.rejected == []
