"""Wakes the clients that watch a canvas, and carries replies that are still being written. Nothing here is stored."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

# Long enough to cover a reload or a reconnect.
PRESENCE_SECONDS = 30


@dataclass
class Typing:
    conversation_id: str
    id: str
    text: str = ""
    # Reasoning and calls count too, although they add no text.
    begun: bool = False


@dataclass(eq=False)
class Watcher:
    wake: asyncio.Event = field(default_factory=asyncio.Event)
    behind: bool = True


class Hub:
    _loop: asyncio.AbstractEventLoop

    def __init__(self) -> None:
        self.typing: defaultdict[str, list[Typing]] = defaultdict(list)
        self._watchers: defaultdict[str, set[Watcher]] = defaultdict(set)
        self._seen_at: dict[str, float] = {}
        self.closed = True

    def open(self) -> None:
        self._loop = asyncio.get_running_loop()
        self.closed = False

    def close(self) -> None:
        """Ends every stream, which would otherwise keep the server from stopping."""
        self.closed = True
        for canvas_id in self._watchers:
            self._wake(canvas_id)

    @contextmanager
    def watch(self, canvas_id: str) -> Iterator[Watcher]:
        watcher = Watcher()
        self._watchers[canvas_id].add(watcher)
        try:
            yield watcher
        finally:
            self._watchers[canvas_id].remove(watcher)
            self.seen(canvas_id)

    def seen(self, canvas_id: str) -> None:
        self._seen_at[canvas_id] = time.monotonic()

    def is_watched(self, canvas_id: str) -> bool:
        seen_at = self._seen_at.get(canvas_id, float("-inf"))
        return bool(self._watchers.get(canvas_id)) or time.monotonic() - seen_at < PRESENCE_SECONDS

    def changed(self, canvas_id: str) -> None:
        """Safe from any thread."""
        if not self.closed:
            self._loop.call_soon_threadsafe(self._wake, canvas_id, True)

    @contextmanager
    def typing_in(self, canvas_id: str, conversation_id: str, reply_id: str) -> Iterator[Typing]:
        typing = Typing(conversation_id, reply_id)
        self.typing[canvas_id].append(typing)
        try:
            yield typing
        finally:
            self.typing[canvas_id].remove(typing)

    def type(self, canvas_id: str, typing: Typing, text: str) -> None:
        typing.text, typing.begun = typing.text + text, True
        if text:
            self._wake(canvas_id)

    def _wake(self, canvas_id: str, behind: bool = False) -> None:
        for watcher in self._watchers.get(canvas_id, ()):
            watcher.behind |= behind
            watcher.wake.set()


hub = Hub()
