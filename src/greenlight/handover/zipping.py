"""Writes a zip while it is being sent."""

import io
import time
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from tempfile import SpooledTemporaryFile
from zipfile import ZipFile, ZipInfo

from greenlight.assets.intake import Asset
from greenlight.assets.storage import PIECE_BYTES, storage
from greenlight.core.errors import NotFound

# By path.
Files = Mapping[str, bytes | Asset]


def stream(files: Files) -> Iterator[bytes]:
    """A missing file raises here, while the user can still be told which."""
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(_check, {each.key: each for each in files.values() if isinstance(each, Asset)}.values()))
    return _pieces(files)


def _check(asset: Asset) -> None:
    if not storage.has(asset.key):
        raise NotFound(f"“{asset.name}” is missing from the file store.", f"文件存储里找不到“{asset.name}”。")


def _pieces(files: Files) -> Iterator[bytes]:
    with _Unsent() as unsent:
        with ZipFile(unsent, "w") as archive:
            for path, content in files.items():
                entry = ZipInfo(path, time.localtime()[:6])
                entry.external_attr = 0o100644 << 16
                entry.file_size = len(content) if isinstance(content, bytes) else content.size_bytes
                with archive.open(entry, "w") as file:
                    file.writelines(
                        [content] if isinstance(content, bytes) else storage.pieces(content.key, range(entry.file_size))
                    )
                yield from unsent.drain()
        yield from unsent.drain()


class _Unsent(io.RawIOBase):
    """The end of the zip. Its writer can go back to a file's header with the size, which some readers need there."""

    def __init__(self) -> None:
        self._sent = 0
        self._rest = SpooledTemporaryFile(4 * PIECE_BYTES)  # noqa: SIM115

    def write(self, data: bytes) -> int:  # type: ignore[override]
        return self._rest.write(data)

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        return self._sent + self._rest.seek(offset - self._sent if whence == io.SEEK_SET else offset, whence)

    def close(self) -> None:
        self._rest.close()
        super().close()

    def drain(self) -> Iterator[bytes]:
        self._rest.seek(0)
        yield from iter(lambda: self._rest.read(PIECE_BYTES), b"")
        self._sent += self._rest.tell()
        self._rest.truncate(self._rest.seek(0))
