import os
import shutil

import pytest

from greenlight.core.home import make
from tests.support.ark import Ark
from tests.support.chat import ChatModel
from tests.support.images import ImageProvider
from tests.support.servers import SETTINGS_OF_HOME, studio_in_thread

pytest_plugins = ["tests.programs", "tests.shortcuts"]

# A developer's own settings must not reach a test.
for name in [name for name in os.environ if name.startswith("GREENLIGHT_")]:
    del os.environ[name]
# With this, each of the processes that the tests start would compile the whole source again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.fixture
def settings():
    """Override it to start the studio differently."""
    return {}


@pytest.fixture
def home(tmp_path, request, monkeypatch):
    folder = tmp_path / "家 home"
    if request.config.getoption("postgres"):
        on_postgres = {"database_url": request.getfixturevalue("postgres_url")}
        monkeypatch.setitem(SETTINGS_OF_HOME, folder, on_postgres)
    return folder


@pytest.fixture
def studio(home, settings, sqlite_template):
    if home not in SETTINGS_OF_HOME and not home.exists():
        make(home)
        shutil.copy(sqlite_template, home)
    with studio_in_thread(home, **settings) as running:
        yield running


@pytest.fixture
def canvas(studio):
    return studio.new_canvas()


@pytest.fixture
def talk(canvas):
    return canvas.new_talk()


@pytest.fixture
def model(studio):
    """A scripted chat model, connected."""
    with ChatModel() as scripted:
        studio.connect_chat(scripted)
        yield scripted


@pytest.fixture
def provider(studio):
    """A stand-in image provider, connected."""
    with ImageProvider() as standin:
        studio.connect_images(standin)
        yield standin


@pytest.fixture
def ark(studio):
    """A stand-in video provider, connected."""
    with Ark() as standin:
        studio.connect_video(standin)
        yield standin
