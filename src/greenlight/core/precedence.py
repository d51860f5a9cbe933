"""Who goes first in a busy process. Clicks and the requests that they buy start at once; the rest fills the gaps."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Literal

# Nothing holds the others up for longer, be it a large write or a job that another process has taken.
LONGEST_SECONDS = 0.1

# Jobs that have been sent go before talk and news, because each keeps a place in its provider's queue.
Line = Literal["jobs", "talk"]


class Precedence:
    _loop: asyncio.AbstractEventLoop
    _ended: asyncio.Event
    _at_once: int

    def __init__(self) -> None:
        self._lines: dict[Line, asyncio.Lock] = {}
        self._under_way: dict[object, float] = {}

    def open(self, at_once: int) -> None:
        self._loop, self._ended, self._at_once = asyncio.get_running_loop(), asyncio.Event(), at_once
        self._lines = {"jobs": asyncio.Lock(), "talk": asyncio.Lock()}

    def begin(self, work: object) -> None:
        """Safe from any thread, as is `end`."""
        self._under_way[work] = time.monotonic() + LONGEST_SECONDS

    def end(self, work: object) -> None:
        self._under_way.pop(work, None)
        if any(line.locked() for line in self._lines.values()):
            self._loop.call_soon_threadsafe(self._ended.set)

    @contextmanager
    def now(self) -> Iterator[None]:
        self.begin(work := object())
        try:
            yield
        finally:
            self.end(work)

    @asynccontextmanager
    async def in_turn(self, line: Line) -> AsyncIterator[None]:
        async with self._lines[line]:
            await self._gap(line)
        with self.now():
            yield

    async def _gap(self, line: Line) -> None:
        latest = time.monotonic() + LONGEST_SECONDS
        while time.monotonic() < latest:
            deadlines = self._deadlines()
            if len(deadlines) < self._at_once and (line == "jobs" or not self._lines["jobs"].locked()):
                return
            self._ended.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(min([latest, *deadlines]) - time.monotonic()):
                    await self._ended.wait()

    def _deadlines(self) -> list[float]:
        for work, deadline in self._under_way.copy().items():
            if deadline <= time.monotonic():
                self._under_way.pop(work, None)
        return list(self._under_way.copy().values())


precedence = Precedence()
