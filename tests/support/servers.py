"""Real studios: one in a thread of this process, which starts faster, and one in a process that can be killed."""

import os
import subprocess
import sys
from contextlib import contextmanager

from greenlight.api.server import serving_in_thread
from greenlight.core import home
from greenlight.core.settings import Settings
from tests.support.studio import TOKEN, Studio

GREENLIGHT = [sys.executable, "-m", "greenlight"]
# For every studio that is started in that folder.
SETTINGS_OF_HOME = {}


def settings_for(folder, **settings):
    return {"home": folder, "token": TOKEN, "log_level": "warning"} | SETTINGS_OF_HOME.get(folder, {}) | settings


def environment(folder, **settings):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("GREENLIGHT_")}
    given = settings_for(folder, **settings)
    return inherited | {"PYTHONUTF8": "1"} | {f"GREENLIGHT_{name.upper()}": str(value) for name, value in given.items()}


@contextmanager
def studio_in_thread(folder, **settings):
    with (
        home.claim(folder),
        serving_in_thread(Settings(**settings_for(folder, **settings))) as address,
        Studio(address) as studio,
    ):
        yield studio


@contextmanager
def studio_in_process(folder, port=0, **settings):
    command = [*GREENLIGHT, "serve", "--no-browser", "--port", str(port)]
    with subprocess.Popen(command, env=environment(folder, **settings), stdout=subprocess.PIPE, text=True) as process:
        try:
            with Studio(process.stdout.readline().split()[-1].partition("/login")[0]) as studio:
                studio.process = process
                yield studio
        finally:
            process.terminate()
