"""The data folder: its secrets, and which server has it."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from greenlight.core.errors import Conflict
from greenlight.core.settings import Settings


class HomeInUse(Conflict):
    def __init__(self, home: Path) -> None:
        super().__init__(f"Another Greenlight is using {home}.", f"另一个 Greenlight 正在使用 {home}。")
        note = home / "address"
        # None while that server starts or stops, or if it is a terminal's own.
        self.address = note.read_text(encoding="utf-8") if note.exists() else None


@contextmanager
def claim(home: Path) -> Iterator[None]:
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        lock = FileLock(home / "lock").acquire(blocking=False)
    except Timeout:
        raise HomeInUse(home) from None
    with lock:
        # A killed server leaves its address behind, and that port may be another program's by now.
        (home / "address").unlink(missing_ok=True)
        try:
            yield
        finally:
            (home / "address").unlink(missing_ok=True)


def publish_address(home: Path, address: str) -> None:
    _write_private(home / "address", address)


def secret(home: Path, name: str) -> str:
    """Made on first use, by the server that has claimed the home."""
    if not (home / name).exists():
        _write_private(home / name, secrets.token_urlsafe(32))
    return (home / name).read_text(encoding="utf-8").strip()


def owner_token(settings: Settings) -> str:
    return settings.token.get_secret_value() if settings.token else secret(settings.home, "token")


def _write_private(path: Path, text: str) -> None:
    partial = path.with_suffix(".part")
    with open(partial, "w", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)
