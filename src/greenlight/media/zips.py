"""Reads zips that others made, never past the size that they declare."""

import zlib
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from greenlight.core.errors import Problem

# All that zipfile raises for an archive that is damaged or has a password.
DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, OverflowError, RuntimeError, ValueError)


def is_bounded(entry: ZipInfo) -> bool:
    """zipfile unpacks the other methods whole, however little is asked for."""
    return entry.compress_type in (ZIP_STORED, ZIP_DEFLATED)


def read(archive: ZipFile, entry: ZipInfo) -> bytes:
    if not is_bounded(entry):
        raise Problem(
            "This file is compressed in an unusual way. Save or zip it again with the ordinary settings.",
            "这个文件使用了特殊的压缩方式。请用默认设置重新保存或压缩。",
        )
    with archive.open(entry) as file:
        # Given no size, zipfile would unpack far past what the entry claims.
        return file.read(entry.file_size + 1)
