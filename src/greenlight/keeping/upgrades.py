"""Brings the database up to this version: after a backup, and wholly or not at all."""

import logging
from pathlib import Path

from greenlight.core.database import database
from greenlight.core.errors import Problem, cause_of
from greenlight.core.settings import Settings
from greenlight.keeping import backups, schema

log = logging.getLogger(__name__)

BACKUPS_KEPT = 3


def bring_up_to_date(settings: Settings) -> None:
    if database.is_sqlite:
        # There is one writing connection, and this cannot be changed inside a transaction.
        with database.writer.connect() as connection:
            connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
    try:
        _upgrade(settings.home / "backups")
    finally:
        database.writer.dispose()


def _upgrade(folder: Path) -> None:
    latest, found = schema.latest(), None
    try:
        # Under a lock of its own: processes that start together take turns, and none waits for one that is running.
        with database.writing("migrations") as db:
            if (found := schema.revision(db.connection())) == latest:
                return
            if found:
                _back_up(folder, found)
            schema.migrate(db.connection())
    except Exception as error:
        if not found:
            raise
        cause = cause_of(error)
        raise Problem(
            f"The database could not be upgraded from {found} to {latest}: {cause}. "
            "It is unchanged, and the former Greenlight still opens it.",
            f"数据库未能从 {found} 升级到 {latest}：{cause}。数据没有改动，仍可用原来的 Greenlight 打开。",
        ) from None
    log.info("Database migrated", extra={"was": found, "now": latest})


def _back_up(folder: Path, version: str) -> None:
    folder.mkdir(mode=0o700, exist_ok=True)
    # Named by version, so that an upgrade that keeps failing does not push the older backups out.
    backups.back_up_database(path := folder / f"before-upgrade-from-{version}.zip")
    log.info("Database backed up", extra={"file": path})
    others = sorted(set(folder.glob("before-upgrade-from-*.zip")) - {path}, reverse=True)
    for old in others[BACKUPS_KEPT - 1 :]:
        old.unlink()
