"""Which version a database is at, and its rows as that version laid them out."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from alembic import command
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, MetaData, NullPool, Table, create_engine, inspect, select

from greenlight.core.database import DATABASE_FILE, migration_config
from greenlight.core.errors import Problem
from greenlight.core.settings import Settings

ROWS_AT_ONCE = 200


@cache
def known() -> list[str]:
    """Newest first."""
    return [script.revision for script in ScriptDirectory.from_config(migration_config(None)).walk_revisions()]


def latest() -> str:
    return known()[0]


def is_absent(settings: Settings) -> bool:
    """Asked before opening, because SQLite would create it."""
    return not settings.database_url and not (settings.home / DATABASE_FILE).exists()


def revision(connection: Connection) -> str | None:
    """None if it is empty. Refuses one that a newer Greenlight wrote."""
    found = MigrationContext.configure(connection).get_current_revision()
    if found and found not in known():
        raise Problem(
            f"This data is from a newer Greenlight (its version is {found}; this one knows up to {latest()}). "
            "Nothing was changed. Upgrade Greenlight.",
            f"这份数据来自更新的 Greenlight（数据版本 {found}，本程序只支持到 {latest()}），未做任何改动。请先升级。",
        )
    return found


def migrate(connection: Connection, to: str = "head") -> None:
    """Inside the caller's transaction. SQLite alters a table by replacing it, so its foreign keys must be off."""
    command.upgrade(migration_config(connection), to)
    if connection.dialect.name == "sqlite" and (
        broken := connection.exec_driver_sql("PRAGMA foreign_key_check").first()
    ):
        raise ValueError(f"a row of {broken[0]} names a missing row of {broken[2]}")


@contextmanager
def sqlite_file(path: Path) -> Iterator[Connection]:
    """A transaction on a database that is not the studio's own."""
    engine = create_engine(URL.create("sqlite", database=str(path)), poolclass=NullPool)
    with engine.begin() as connection:
        connection.exec_driver_sql("BEGIN")
        yield connection


def tables(connection: Connection) -> list[Table]:
    """Each comes after those that it refers to."""
    found = MetaData()
    found.reflect(
        connection, only=[name for name in inspect(connection).get_table_names() if name != "alembic_version"]
    )
    return found.sorted_tables


def copy(source: Connection, target: Connection, version: str) -> None:
    """Into an empty database of either kind. The queue's own tables stay behind."""
    migrate(target, version)
    for connection in (source, target):
        if connection.dialect.name == "postgresql":
            # SQLite's times are UTC, and do not say so.
            connection.exec_driver_sql("SET LOCAL TIME ZONE 'UTC'")
    wanted = tables(target)
    # A migration may have put rows in.
    for table in reversed(wanted):
        target.execute(table.delete())
    for table in wanted:
        original = Table(table.name, MetaData(), autoload_with=source, resolve_fks=False)
        oldest_first = select(original).order_by(original.c.created_at).execution_options(yield_per=ROWS_AT_ONCE)
        for rows in source.execute(oldest_first).mappings().partitions():
            target.execute(table.insert(), [dict(row) for row in rows])
