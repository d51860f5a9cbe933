"""Puts a backup into an empty studio. The database comes last and whole, so until then nothing is there."""

import re
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from sqlalchemy import Connection, delete, insert, inspect

from greenlight.accounts.vault import VaultMark, cipher
from greenlight.assets.storage import storage
from greenlight.core import home
from greenlight.core.database import DATABASE_FILE, database
from greenlight.core.errors import Conflict, Problem
from greenlight.core.home import VAULT_KEY
from greenlight.core.ids import digest
from greenlight.core.settings import Settings
from greenlight.core.wording import Words
from greenlight.keeping import gaps, hindsight, schema
from greenlight.keeping.backups import FILES
from greenlight.media import zips

_ENTRY = re.compile(rf"{re.escape(DATABASE_FILE)}|{re.escape(VAULT_KEY)}|{FILES}[\w-]+(/[\w-][\w.-]*)+", re.ASCII)


def restore(settings: Settings, path: Path) -> list[Words]:
    """Returns what the user should know before going on."""
    with _checked(path) as archive, home.claim(settings.home), ExitStack() as stack:
        if settings.database_url:
            database.open(settings)
            stack.callback(database.close)
            with database.reader.connect() as connection:
                _require_empty(connection)
        else:
            _require_no_file(settings.home)
        rows = Path(stack.enter_context(TemporaryDirectory(prefix=".restoring-", dir=settings.home)), DATABASE_FILE)
        rows.touch(0o600)
        with archive.open(DATABASE_FILE) as packed, rows.open("wb") as unpacked:
            shutil.copyfileobj(packed, unpacked)
        with schema.sqlite_file(rows) as snapshot:
            if not schema.revision(snapshot) or snapshot.exec_driver_sql("PRAGMA quick_check").scalar() != "ok":
                raise _damaged(path)
            schema.migrate(snapshot)
            storage.open(settings)
            present, brought = set(storage.listing()), _file_keys(archive)
            lost, key = gaps.lost_files(snapshot, present | brought), home.vault_key(settings)
            if VAULT_KEY in archive.namelist():
                _seal_again(snapshot, archive.read(VAULT_KEY).decode(), key)
            elif lost and lost == gaps.assets(snapshot):
                raise Problem(
                    f"{path} was made before an upgrade, and holds no files. Restore it in the home that made it.",
                    f"{path} 是升级前的自动备份，不含文件。请在生成它的数据目录里恢复。",
                )
            notes = hindsight.apply(snapshot) + gaps.describe(lost, gaps.unreadable_keys(snapshot, key))
        with _files_added(archive, brought - present):
            _install(settings, rows)
        return notes


@contextmanager
def _checked(path: Path) -> Iterator[ZipFile]:
    with path.open("rb") as file:
        try:
            archive = ZipFile(file)
            names = archive.namelist()
            sound = DATABASE_FILE in names and all(map(_ENTRY.fullmatch, names)) and not archive.testzip()
        except zips.DAMAGE:
            sound = False
        if not sound:
            raise _damaged(path)
        yield archive


def _damaged(path: Path) -> Problem:
    return Problem(
        f"{path} is damaged, or is not a Greenlight backup. Nothing was changed.",
        f"{path} 已损坏，或不是 Greenlight 的备份。未做任何改动。",
    )


def _require_no_file(folder: Path) -> None:
    # A log left behind by another database would be replayed into this one.
    if found := ", ".join(sorted(each.name for each in folder.glob(f"{DATABASE_FILE}*"))):
        raise Conflict(
            f"{folder} holds a studio already, and a restore overwrites nothing. "
            f"Set GREENLIGHT_HOME to a new folder, or move {found} out of this one.",
            f"{folder} 里已有数据，恢复不会覆盖它。请把 GREENLIGHT_HOME 设为新目录，或先把 {found} 移走。",
        )


def _require_empty(connection: Connection) -> None:
    if inspect(connection).get_table_names() or inspect(connection).has_schema("dbos"):
        raise Conflict(
            "The database in GREENLIGHT_DATABASE_URL is not empty, and a restore overwrites nothing. "
            "Create a new database, and restore into it before any server starts on it.",
            "GREENLIGHT_DATABASE_URL 指向的数据库不是空的，恢复不会覆盖它。请新建一个数据库，在启动服务之前恢复。",
        )


def _file_keys(archive: ZipFile) -> set[str]:
    return {name.removeprefix(FILES) for name in archive.namelist() if name.startswith(FILES)}


def _seal_again(snapshot: Connection, old_key: str, key: str) -> None:
    """Under the key of the studio that they come into."""
    for column, row_id, value in gaps.sealed(snapshot):
        if (secret := gaps.unseal(value, old_key)) is not None:
            changed = column.table.update().where(column.table.c.id == row_id)
            snapshot.execute(changed.values({column: cipher(key).encrypt(secret).decode()}))
    snapshot.execute(delete(VaultMark))
    snapshot.execute(insert(VaultMark).values(id=digest(key)))


@contextmanager
def _files_added(archive: ZipFile, keys: set[str]) -> Iterator[None]:
    """They are taken out again if the rest fails, but not on a Ctrl+C, which may come just after it has succeeded."""
    added = []
    try:
        for key in keys:
            added.append(key)
            with archive.open(FILES + key) as entry:
                storage.put(key, entry)
        yield
    except Exception:
        with suppress(OSError):
            for key in added:
                storage.delete(key)
        raise


def _install(settings: Settings, rows: Path) -> None:
    if not settings.database_url:
        rows.replace(settings.home / DATABASE_FILE)
        return
    with schema.sqlite_file(rows) as snapshot, database.writing("migrations") as db:
        _require_empty(db.connection())
        schema.copy(snapshot, db.connection(), schema.latest())
