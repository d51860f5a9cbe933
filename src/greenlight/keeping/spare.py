"""Space set aside in the home, because on a full disk the database needs some even to empty the trash."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from greenlight.core.database import database

SPARE_BYTES = 4 * 2**20


def set_aside(home: Path) -> None:
    if database.is_sqlite and not (path := home / "spare").exists():
        try:
            # Zeros would take no space on a file system that compresses.
            path.write_bytes(os.urandom(SPARE_BYTES))
        except OSError:
            with suppress(OSError):
                path.unlink()


@contextmanager
def released(home: Path) -> Iterator[None]:
    (home / "spare").unlink(missing_ok=True)
    try:
        yield
    finally:
        set_aside(home)
