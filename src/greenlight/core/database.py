"""The connections to the database, and the opening of transactions."""

import asyncio
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

from alembic.config import Config
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url, text
from sqlalchemy.engine import ExceptionContext

from greenlight.core.errors import Problem
from greenlight.core.ids import new_id
from greenlight.core.precedence import precedence
from greenlight.core.settings import Settings
from greenlight.core.transaction import Db

if TYPE_CHECKING:
    import psycopg

P = ParamSpec("P")
T = TypeVar("T")

DATABASE_FILE = "greenlight.db"
# The name of the one process on SQLite.
ALONE = "local"
# Without these, a connection whose other end has vanished is waited on for many minutes.
PATIENCE = {"connect_timeout": 10, "keepalives_idle": 5, "keepalives_interval": 5, "tcp_user_timeout": 20_000}
_BEGIN_WRITING = text("BEGIN IMMEDIATE")
_LOCK_OWNER = text("SELECT pg_advisory_xact_lock(hashtext(:owner_id))")


class Database:
    writer: Engine
    reader: Engine
    # This process's name among those that share the database.
    process = ALONE

    def open(self, settings: Settings) -> None:
        if settings.database_url:
            url = make_url(settings.database_url).set(drivername="postgresql+psycopg")
            self.process = f"greenlight-{new_id()}"
            options = PATIENCE | {"application_name": self.process}
            engine = partial(create_engine, url, pool_pre_ping=True, connect_args=options)
            # Apart, so that writers who wait for a lock keep nobody from reading.
            self.writer = engine(pool_size=6, max_overflow=0)
            self.reader = engine(pool_size=4, max_overflow=4, isolation_level="REPEATABLE READ")
        else:
            self.process = ALONE
            url = URL.create("sqlite", database=str(settings.home / DATABASE_FILE))
            # One writing connection: writers queue in the pool, which is faster and fairer than SQLite's own lock.
            self.writer = _sqlite(create_engine(url, pool_size=1, max_overflow=0))
            self.reader = _sqlite(create_engine(url, pool_size=8, max_overflow=-1))

    def close(self) -> None:
        self.reader.dispose()
        self.writer.dispose()

    def connect_apart(self, name: str) -> "psycopg.Connection[Any]":
        """To PostgreSQL, outside the pool and any transaction."""
        import psycopg

        url = self.writer.url.set(drivername="postgresql").render_as_string(hide_password=False)
        return psycopg.connect(psycopg.conninfo.make_conninfo(url, application_name=name, **PATIENCE), autocommit=True)

    @property
    def is_sqlite(self) -> bool:
        return self.writer.dialect.name == "sqlite"

    @contextmanager
    def writing(self, owner_id: str) -> Iterator[Db]:
        """An owner's writes run one at a time on both databases, so a check still holds when its write commits."""
        with precedence.now():
            with Db(self.writer, owner_id, writes=True) as db, db.begin():
                db.connection().execute(_BEGIN_WRITING if self.is_sqlite else _LOCK_OWNER, {"owner_id": owner_id})
                yield db
            for callback in db.after_commit:
                callback()

    @contextmanager
    def reading(self, owner_id: str) -> Iterator[Db]:
        """One snapshot, so that a view agrees with the event number read beside it."""
        with Db(self.reader, owner_id, writes=False) as db:
            if self.is_sqlite:
                db.connection().exec_driver_sql("BEGIN")
            yield db

    async def write(self, owner_id: str, work: Callable[Concatenate[Db, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await asyncio.to_thread(_run, self.writing, owner_id, lambda db: work(db, *args, **kwargs))

    async def read(self, owner_id: str, work: Callable[Concatenate[Db, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await asyncio.to_thread(_run, self.reading, owner_id, lambda db: work(db, *args, **kwargs))


def migration_config(connection: Connection | None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "greenlight:migrations")
    return config


def _run(transaction: Callable[[str], Any], owner_id: str, work: Callable[[Db], T]) -> T:
    with transaction(owner_id) as db:
        return work(db)


@event.listens_for(Engine, "handle_error")
def _explain_nul(context: ExceptionContext) -> None:
    """SQLite stores that character, and PostgreSQL's driver refuses it."""
    if "cannot contain NUL" in str(context.original_exception):
        raise Problem("Text cannot hold a NUL character (U+0000).", "文本中不能含有 NUL 字符（U+0000）。")


def _sqlite(engine: Engine) -> Engine:
    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        connection.isolation_level = "IMMEDIATE"
        # FULL, because a commit lost in a power cut could let a paid request be sent again.
        for pragma in ("busy_timeout=30000", "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
            connection.execute(f"PRAGMA {pragma}")

    return engine


# A process serves one home, as DBOS does.
database = Database()
