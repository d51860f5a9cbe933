"""Who goes first in a busy process. Clicks and what is said to providers start at once; the rest fills the gaps."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

# Nothing holds the others up for longer, be it a large write or a job that another process has taken.
LONGEST_SECONDS = 0.1


class Precedence:
    _loop: asyncio.AbstractEventLoop
    _ended: asyncio.Event
    _at_once: int

    def __init__(self) -> None:
        self._line = asyncio.Lock()
        self._under_way: dict[object, float] = {}

    def open(self, at_once: int) -> None:
        self._loop, self._at_once = asyncio.get_running_loop(), at_once
        self._line, self._ended = asyncio.Lock(), asyncio.Event()

    def begin(self, work: object) -> None:
        """Safe from any thread, as is `end`."""
        self._under_way[work] = time.monotonic() + LONGEST_SECONDS

    def end(self, work: object) -> None:
        self._under_way.pop(work, None)
        if self._line.locked():
            self._loop.call_soon_threadsafe(self._ended.set)

    @contextmanager
    def now(self) -> Iterator[None]:
        self.begin(work := object())
        try:
            yield
        finally:
            self.end(work)

    @asynccontextmanager
    async def in_turn(self) -> AsyncIterator[None]:
        async with self._line:
            latest = time.monotonic() + LONGEST_SECONDS
            while time.monotonic() < latest and len(deadlines := self._deadlines()) >= self._at_once:
                self._ended.clear()
                with suppress(TimeoutError):
                    async with asyncio.timeout(min(latest, *deadlines) - time.monotonic()):
                        await self._ended.wait()
        with self.now():
            yield

    def _deadlines(self) -> list[float]:
        for work, deadline in self._under_way.copy().items():
            if deadline <= time.monotonic():
                self._under_way.pop(work, None)
        return list(self._under_way.copy().values())


precedence = Precedence()
