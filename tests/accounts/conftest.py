from contextlib import ExitStack

import pytest
from argon2 import PasswordHasher, profiles

from greenlight.accounts import passwords
from tests.support.team import Browser, enrol


@pytest.fixture(autouse=True)
def quick_hashes(monkeypatch):
    monkeypatch.setattr(passwords, "hasher", PasswordHasher.from_parameters(profiles.CHEAPEST))


@pytest.fixture
def visitor(studio):
    """Makes browsers that nobody has signed in to."""
    with ExitStack() as stack:
        yield lambda place=None: stack.enter_context(Browser(studio.address, place))


@pytest.fixture
def ana(studio, visitor):
    """A member who has been granted nothing."""
    return enrol(studio, visitor(), "Ana")
