"""Space set aside beside SQLite, which on a full disk needs some even to open, or to empty the trash."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from greenlight.core.settings import Settings

SPARE_BYTES = 4 * 2**20


def adjust(settings: Settings) -> None:
    """Takes it while there is room, and gives it up when there is none."""
    path, free = settings.home / "spare", shutil.disk_usage(settings.home).free
    if free < SPARE_BYTES:
        path.unlink(missing_ok=True)
    elif free > 2 * SPARE_BYTES and not settings.database_url and not path.exists():
        with suppress(OSError):
            # Zeros would take no space on a file system that compresses.
            path.write_bytes(os.urandom(SPARE_BYTES))


@contextmanager
def at_hand(settings: Settings) -> Iterator[None]:
    adjust(settings)
    yield
    adjust(settings)
