"""Where files lie: a folder under the home, or an object store."""

import os
from pathlib import Path

from obstore.store import LocalStore, ObjectStore, from_url

from greenlight.core.settings import Settings


class Storage:
    _store: ObjectStore

    def open(self, settings: Settings) -> None:
        url = settings.storage_url
        self._store = from_url(url) if url else LocalStore(settings.home / "files", mkdir=True)

    def put(self, key: str, data: bytes) -> None:
        self._store.put(key, data)
        if path := self.path(key):
            # obstore leaves this to the system, but the row that names the file will survive a power cut.
            with path.open("rb+") as file:
                os.fsync(file.fileno())

    def path(self, key: str) -> Path | None:
        return self._store.prefix / key if isinstance(self._store, LocalStore) and self._store.prefix else None

    def get(self, key: str) -> bytes:
        """Raises FileNotFoundError."""
        return bytes(self._store.get(key).bytes())

    def delete(self, key: str) -> None:
        self._store.delete(key)


storage = Storage()
