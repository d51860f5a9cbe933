"""The data folder: its secrets, and which server has it."""

import hmac
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from greenlight.core.errors import Conflict
from greenlight.core.settings import Settings

VAULT_KEY = "vault.key"


class HomeInUse(Conflict):
    def __init__(self, home: Path) -> None:
        super().__init__(f"Another Greenlight is using {home}.", f"另一个 Greenlight 正在使用 {home}。")
        note = home / "address"
        # None while that server starts or stops, or if it is a terminal's own.
        self.address = note.read_text(encoding="utf-8") if note.exists() else None


def make(home: Path) -> None:
    home.mkdir(mode=0o700, parents=True, exist_ok=True)


@contextmanager
def claim(home: Path) -> Iterator[None]:
    make(home)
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
    """Made on first use."""
    if not (home / name).exists():
        with FileLock(home / "secrets.lock"):
            if not (home / name).exists():
                _write_private(home / name, secrets.token_urlsafe(32))
    return (home / name).read_text(encoding="utf-8").strip()


def vault_key(settings: Settings) -> str:
    """32 bytes in URL-safe base64, without padding."""
    if not settings.secret:
        return secret(settings.home, VAULT_KEY)
    return settings.secret.get_secret_value().rstrip("=").replace("+", "-").replace("/", "_")


def existing_vault_key(settings: Settings) -> str | None:
    return vault_key(settings) if settings.secret or (settings.home / VAULT_KEY).exists() else None


def owner_token(settings: Settings) -> str:
    if settings.token:
        return settings.token.get_secret_value()
    if settings.secret:
        return hmac.new(vault_key(settings).encode(), b"the owner's token", "sha256").hexdigest()
    return secret(settings.home, "token")


def _write_private(path: Path, text: str) -> None:
    partial = path.with_suffix(".part")
    with open(partial, "w", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)
