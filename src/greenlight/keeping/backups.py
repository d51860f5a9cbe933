"""A backup is a zip file: the rows as an SQLite database, wherever they were kept, the files, and the vault's key."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from sqlalchemy import Connection, column, select, table

from greenlight.assets.storage import name_in, storage
from greenlight.core import home
from greenlight.core.database import DATABASE_FILE, database
from greenlight.core.errors import Conflict, Problem
from greenlight.core.home import VAULT_KEY
from greenlight.core.settings import Settings
from greenlight.core.transaction import EVERYONE
from greenlight.core.wording import Words
from greenlight.keeping import gaps, schema

FILES = "files/"


def back_up(settings: Settings, path: Path) -> list[Words]:
    """Safe beside running servers, and changes nothing. Returns what the studio itself was already missing."""
    if path.exists():
        raise Conflict(f"{path} exists already. Choose another name.", f"{path} 已存在，请换一个文件名。")
    if schema.is_absent(settings):
        raise _no_studio(settings)
    database.open(settings)
    try:
        with database.reading(EVERYONE) as db:
            if not schema.revision(db.connection()):
                raise _no_studio(settings)
        storage.open(settings, probe=False)
        while True:
            try:
                return _write_everything(path, home.existing_vault_key(settings))
            except _Overtaken:
                continue
    finally:
        database.close()


def back_up_database(path: Path) -> None:
    """Without the files or the key, for going back in the same home."""
    with _archive(path):
        pass


class _Overtaken(Exception):
    """The trash was emptied of a file that the snapshot still names."""


def _write_everything(path: Path, key: str | None) -> list[Words]:
    with _archive(path) as (archive, snapshot):
        archive.writestr(VAULT_KEY, key or "")
        # A job's file is a provider's answer that has yet to become a take.
        named = {*gaps.assets(snapshot), *snapshot.scalars(select(table("jobs", column("id")).c.id))}
        copied = {each for each in storage.listing() if name_in(each) in named and _copy(each, archive)}
        if lost := gaps.lost_files(snapshot, copied):
            with database.reading(EVERYONE) as db:
                now = gaps.assets(db.connection())
            # Gone from the rows too, or uploaded again since.
            if any(now.get(sha256) != asset for sha256, asset in lost.items()):
                raise _Overtaken
        return gaps.describe(lost, gaps.unreadable_keys(snapshot, key))


def _copy(key: str, archive: ZipFile) -> bool:
    try:
        pieces = storage.stream(key)
    except FileNotFoundError:
        return False
    with archive.open(FILES + key, "w", force_zip64=True) as entry:
        for piece in pieces:
            entry.write(piece)
    return True


@contextmanager
def _archive(path: Path) -> Iterator[tuple[ZipFile, Connection]]:
    """It holds a snapshot of the database already, and gets its name only once it is whole."""
    with TemporaryDirectory(prefix=".greenlight-", dir=path.parent) as scratch:
        rows, partial = Path(scratch, DATABASE_FILE), Path(scratch, "backup")
        with database.reading(EVERYONE) as db, schema.sqlite_file(rows) as snapshot:
            schema.copy(db.connection(), snapshot, schema.revision(db.connection()) or schema.latest())
        partial.touch(0o600)
        with partial.open("wb") as file:
            with ZipFile(file, "w") as archive, schema.sqlite_file(rows) as snapshot:
                archive.write(rows, DATABASE_FILE, ZIP_DEFLATED, compresslevel=1)
                yield archive, snapshot
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)


def _no_studio(settings: Settings) -> Problem:
    where = settings.database_place
    return Problem(f"There is no studio in {where} to back up.", f"{where} 里没有可备份的数据。")
