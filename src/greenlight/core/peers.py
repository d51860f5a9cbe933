"""The other processes on a PostgreSQL database: what they tell each other, and which have fallen silent.

On SQLite there are none, and nothing here does anything.
"""

import asyncio
import json
import logging
import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager, closing
from itertools import count
from threading import Event, Thread
from typing import TYPE_CHECKING, Any

from sqlalchemy import func, select

from greenlight.core.database import database
from greenlight.core.settings import Settings
from greenlight.core.transaction import Db

if TYPE_CHECKING:
    from psycopg import Connection

log = logging.getLogger(__name__)

CHANNEL = "greenlight"
LISTENER = " listening"
SEND_EVERY_SECONDS = 0.02
RECONNECT_SECONDS = 0.5
# Silence is counted in our own beats and not by a clock, so that our own stall or outage convicts nobody.
BEATS_TO_TAKEOVER = 10
BEATS_TO_FORGET = 20

_numbers = count()
# While the database is away, older messages are dropped. On joining again, every process catches up anyway.
MOST_WAITING = 10_000


class Peers:
    """Besides what is told, handlers hear `beat`, `gone`, and `joined`, before which anything may have been missed."""

    _loop: asyncio.AbstractEventLoop
    _beat_seconds: float

    def __init__(self) -> None:
        self._handlers: list[tuple[str, Callable[..., object]]] = []
        self._outbox: deque[str] = deque(maxlen=MOST_WAITING)
        self._missed_beats: dict[str, int] = {}

    def on(self, topic: str, handler: Callable[..., object]) -> None:
        """It is called on the event loop."""
        self._handlers.append((topic, handler))

    def tell(self, topic: str, *args: object) -> None:
        """Safe from any thread. PostgreSQL carries under 8,000 bytes in one message."""
        if not database.is_sqlite:
            self._outbox.append(_message(topic, *args))

    def tell_on_commit(self, db: Db, topic: str, *args: object) -> None:
        """Sent by the commit itself, so it is not lost if this process dies right after."""
        if not database.is_sqlite:
            db.connection().execute(select(func.pg_notify(CHANNEL, _message(topic, *args))))

    @asynccontextmanager
    async def running(self, settings: Settings) -> AsyncIterator[None]:
        if database.is_sqlite:
            yield
            return
        self._loop, self._beat_seconds = asyncio.get_running_loop(), settings.takeover_seconds / BEATS_TO_TAKEOVER
        leaving = Event()
        # With a thread and a connection of its own, because all others may be waiting for a frozen process's lock.
        thread = Thread(target=self._stay_in_touch, args=(leaving,), name="peers", daemon=True)
        thread.start()
        try:
            yield
        finally:
            leaving.set()
            thread.join(self._beat_seconds)

    @asynccontextmanager
    async def taking_over(
        self, holders: Callable[[], Iterable[str]], take_over: Callable[[str], object]
    ) -> AsyncIterator[None]:
        """Meanwhile, calls `take_over` with each process that holds some work and has fallen silent."""

        def sweep() -> None:
            for process in set(holders()) - {database.process}:
                if self._missed_beats.setdefault(process, 0) > BEATS_TO_TAKEOVER:
                    take_over(process)

        async def watch() -> None:
            while not database.is_sqlite:
                try:
                    await asyncio.to_thread(sweep)
                except Exception:
                    log.exception("Could not look for abandoned work")
                await asyncio.sleep(self._beat_seconds)

        watching = asyncio.create_task(watch())
        try:
            yield
        finally:
            watching.cancel()

    def _stay_in_touch(self, leaving: Event) -> None:
        while not leaving.is_set():
            try:
                with closing(database.connect_apart(database.process + LISTENER)) as connection:
                    self._converse(connection, leaving)
            except Exception as error:
                log.warning("Out of touch with the other processes, and trying again: %s", error)
                leaving.wait(RECONNECT_SECONDS)

    def _converse(self, connection: "Connection[Any]", leaving: Event) -> None:
        connection.execute(f"LISTEN {CHANNEL}")
        # One that froze before we came is never heard, and may hold a lock.
        present = connection.execute(
            "SELECT application_name FROM pg_stat_activity WHERE datname = current_database()"
        ).fetchall()
        others = {name.removesuffix(LISTENER) for (name,) in present if name and name.endswith(LISTENER)}
        self._missed_beats = dict.fromkeys(others - {database.process}, 0)
        self._hear("joined")
        next_beat = 0.0
        while not leaving.is_set():
            for notice in connection.notifies(timeout=SEND_EVERY_SECONDS):
                sender, _, topic, *args = json.loads(notice.payload)
                if sender != database.process:
                    self._missed_beats[sender] = 0
                    self._hear(topic, *args)
            if time.monotonic() >= next_beat:
                next_beat = time.monotonic() + self._beat_seconds
                self._beat(connection)
            if messages := [self._outbox.popleft() for _ in range(len(self._outbox))]:
                connection.execute("SELECT pg_notify(%s, m) FROM unnest(%s::text[]) m", (CHANNEL, messages))

    def _beat(self, connection: "Connection[Any]") -> None:
        self.tell("alive")
        self._hear("beat")
        for process, missed in self._missed_beats.copy().items():
            if missed in (BEATS_TO_TAKEOVER, BEATS_TO_FORGET):
                # This frees whatever locks it froze with. If it wakes, it connects again.
                connection.execute(
                    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name IN (%s, %s)"
                    " AND usename = session_user",
                    (process, process + LISTENER),
                )
                self._hear("gone", process)
            self._missed_beats[process] = missed + 1
            if missed == BEATS_TO_FORGET:
                del self._missed_beats[process]

    def _hear(self, topic: str, *args: object) -> None:
        for wanted, handler in self._handlers:
            if wanted == topic:
                self._loop.call_soon_threadsafe(handler, *args)


def _message(topic: str, *args: object) -> str:
    """Numbered, because of two that are alike and sent together PostgreSQL would deliver only the first."""
    return json.dumps([database.process, next(_numbers), topic, *args])


peers = Peers()
