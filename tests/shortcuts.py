"""What hundreds of studios in one process need not each wait for or work out again.

A studio in a process of its own takes none of these.
"""

import asyncio
from functools import cache
from types import SimpleNamespace

import httpcore2
import pytest
import sqlalchemy
import uvicorn.server
from dbos import DBOS

from greenlight.core import database
from greenlight.generation import errands
from greenlight.generation.providers.interface import Provider
from greenlight.keeping import schema, spare
from greenlight.media import lettering


@pytest.fixture(scope="session", autouse=True)
def short_waits():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(errands, "BACKOFF_SECONDS", (0.02, 0.02))
        patch.setattr(Provider, "poll_seconds", 0.02)
        # Uvicorn looks every tenth of a second whether it should stop, and then rests for another.
        hurried = vars(asyncio) | {"sleep": lambda seconds: asyncio.sleep(seconds / 10)}
        patch.setattr(uvicorn.server, "asyncio", SimpleNamespace(**hurried))
        # DBOS waits out one of these intervals when it stops.
        start, brief = DBOS.__init__, {"notification_listener_polling_interval_sec": 0.01}
        patch.setattr(DBOS, "__init__", lambda dbos, config, **more: start(dbos, config=config | brief, **more))
        # Not the megabytes of random bytes that a real home sets aside.
        patch.setattr(spare, "SPARE_BYTES", 4096)
        yield


@pytest.fixture(scope="session", autouse=True)
def same_bytes_read_once():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(lettering, "read", cache(lettering.read))
        patch.setattr(httpcore2, "default_ssl_context", cache(httpcore2.default_ssl_context))
        yield


@pytest.fixture(scope="session", autouse=True)
def queries_compiled_once():
    """SQLAlchemy keeps a compiled query with its engine, and under that engine's own dialect object."""
    dialects, compiled = {}, sqlalchemy.util.LRUCache(5000)

    def create_engine(url, **options):
        engine = sqlalchemy.create_engine(url, execution_options={"compiled_cache": compiled}, **options)
        kind = engine.name, options.get("isolation_level")
        engine.dialect = dialects.get(kind, engine.dialect)
        # A dialect is complete only once it has met its database.
        sqlalchemy.event.listen(
            engine, "engine_connect", lambda _: dialects.setdefault(kind, engine.dialect), once=True
        )
        return engine

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(database, "create_engine", create_engine)
        yield


@pytest.fixture(scope="session")
def sqlite_template(tmp_path_factory):
    """A file with every table and no rows, which is far quicker to copy than to migrate."""
    path = tmp_path_factory.mktemp("template") / database.DATABASE_FILE
    with schema.sqlite_file(path) as connection:
        schema.migrate(connection)
    DBOS.migrate(f"sqlite:///{path}")
    return path
