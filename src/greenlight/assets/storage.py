"""Where files lie: a folder under the home, or an object store. Whatever goes wrong with it is an `OSError`."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import IO

from obstore.exceptions import BaseError
from obstore.store import LocalStore, S3Store

from greenlight.core.errors import Problem
from greenlight.core.settings import Settings

PIECE_BYTES = 2 * 2**20
PROBE = "probe"


class Storage:
    _store: LocalStore | S3Store

    def open(self, settings: Settings, *, probe: bool = True) -> None:
        """Without `probe` it writes nothing."""
        if not (url := settings.storage_url):
            with _as_os_error():
                self._store = LocalStore(settings.home / "files", mkdir=probe)
            return
        try:
            self._store = LocalStore.from_url(url, mkdir=probe) if url.startswith("file:") else _bucket(url, settings)
            if probe:
                self._store.put(PROBE, b"")
                self.delete(PROBE)
        except (BaseError, OSError, ValueError) as error:
            cause = str(error).partition("\n\nDebug source")[0]
            raise Problem(
                f"Files cannot be stored at GREENLIGHT_STORAGE_URL: {cause}",
                f"无法在 GREENLIGHT_STORAGE_URL 存放文件：{cause}",
            ) from None

    def put(self, key: str, data: bytes | IO[bytes]) -> None:
        with _as_os_error():
            self._store.put(key, data, max_concurrency=4)
        if path := self.path(key):
            # obstore leaves this to the system, but the row that names the file will survive a power cut.
            with path.open("rb+") as file:
                os.fsync(file.fileno())

    def path(self, key: str) -> Path | None:
        return self._store.prefix / key if isinstance(self._store, LocalStore) and self._store.prefix else None

    def get(self, key: str) -> bytes:
        """Raises FileNotFoundError."""
        with _as_os_error():
            return bytes(self._store.get(key).bytes())

    def pieces(self, key: str, part: range) -> Iterator[bytes]:
        """Each is fetched when it is wanted, but the first at once, so that a missing file raises here."""

        def piece(start: int) -> bytes:
            with _as_os_error():
                return bytes(self._store.get_range(key, start=start, end=min(start + PIECE_BYTES, part.stop)))

        first, *rest = part[::PIECE_BYTES]
        return chain([piece(first)], map(piece, rest))

    def stream(self, key: str) -> Iterator[bytes]:
        """All of it, in `pieces`."""
        with _as_os_error():
            size = self._store.head(key)["size"]
        return self.pieces(key, range(size)) if size else iter(())

    def has(self, key: str) -> bool:
        with suppress(FileNotFoundError), _as_os_error():
            return bool(self._store.head(key))
        return False

    def listing(self) -> dict[str, int]:
        """Every key, with its size."""
        with _as_os_error():
            return {each["path"]: each["size"] for page in self._store.list(chunk_size=1000) for each in page}

    def delete(self, key: str) -> None:
        with _as_os_error(), suppress(FileNotFoundError):
            self._store.delete(key)


def name_in(key: str) -> str:
    """A key ends in what it belongs to, a content hash or a job's id. Backups and the trash go by that."""
    return key.rpartition("/")[2]


def _bucket(url: str, settings: Settings) -> S3Store:
    if not url.startswith("s3://"):
        raise ValueError("it must begin with s3:// or file://")
    # Given no key, obstore would ask the machine's metadata service for one.
    if not (settings.storage_access_key_id and settings.storage_secret_access_key):
        raise ValueError("set GREENLIGHT_STORAGE_ACCESS_KEY_ID and GREENLIGHT_STORAGE_SECRET_ACCESS_KEY")
    # It always starts from these, and one of them would overrule our endpoint.
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        del os.environ[name]
    endpoint = settings.storage_endpoint or f"https://s3.{settings.storage_region}.amazonaws.com"
    return S3Store.from_url(
        url,
        access_key_id=settings.storage_access_key_id,
        secret_access_key=settings.storage_secret_access_key.get_secret_value(),
        region=settings.storage_region,
        endpoint=endpoint.rstrip("/"),
        # Not every store that calls itself S3 has that call.
        disable_bulk_delete=True,
        client_options={"allow_http": endpoint.startswith("http://")},
    )


@contextmanager
def _as_os_error() -> Iterator[None]:
    try:
        yield
    except BaseError as error:
        raise OSError(str(error)) from error


storage = Storage()
