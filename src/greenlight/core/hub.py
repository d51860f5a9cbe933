"""Wakes the clients that watch a canvas, and carries replies that are still being written. Nothing here is stored.

Every process keeps a copy of the others' replies, so that a client can join one midway on any server.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from greenlight.core.database import database
from greenlight.core.peers import peers

# Long enough to cover a reload or a reconnect.
PRESENCE_SECONDS = 30
# A model's chunks come faster than anyone reads, so those that follow closely are passed on together.
TYPING_SECONDS = 0.1
PACE_SECONDS_A_REPLY, SLOWEST_PACE_SECONDS = 0.015, 0.8
# As JSON a character can take twelve bytes, and a message between processes must stay under 8,000.
PIECE_CHARACTERS = 600


@dataclass
class Typing:
    canvas_id: str
    conversation_id: str
    id: str
    process: str
    text: str = ""
    # Reasoning and calls count too, although they add no text.
    begun: bool = False
    passed_on: int = 0
    pause: asyncio.TimerHandle | None = None


@dataclass(eq=False)
class Watcher:
    wake: asyncio.Event = field(default_factory=asyncio.Event)
    behind: bool = True


class Hub:
    _loop: asyncio.AbstractEventLoop

    def __init__(self) -> None:
        self._typing: dict[str, Typing] = {}
        self._watchers: defaultdict[str, set[Watcher]] = defaultdict(set)
        self._seen_at: dict[str, float] = {}
        self.closed = True
        peers.on("changed", self.changed)
        peers.on("seen", self._note_seen)
        peers.on("beat", self._tell_presence)
        peers.on("typed", self._copy_piece)
        peers.on("typing ended", lambda reply_id: self._typing.pop(reply_id, None))
        peers.on("joined", self._catch_up)
        peers.on("repeat", self._repeat)
        peers.on("gone", self._forget)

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
        self.seen(canvas_id)
        try:
            yield watcher
        finally:
            self._watchers[canvas_id].remove(watcher)
            if not self._watchers[canvas_id]:
                del self._watchers[canvas_id]
            self.seen(canvas_id)

    @property
    def pace(self) -> float:
        """Seconds for which replies and changes are left to gather, so that many cost little more than a few."""
        return min(SLOWEST_PACE_SECONDS, PACE_SECONDS_A_REPLY * max(0, len(self._typing) - 1))

    def seen(self, canvas_id: str) -> None:
        self._note_seen(canvas_id)
        peers.tell("seen", canvas_id)

    def is_watched(self, canvas_id: str) -> bool:
        seen_at = self._seen_at.get(canvas_id, float("-inf"))
        return canvas_id in self._watchers or time.monotonic() - seen_at < PRESENCE_SECONDS

    def changed(self, canvas_id: str) -> None:
        """Safe from any thread."""
        if not self.closed:
            self._loop.call_soon_threadsafe(self._wake, canvas_id, True)

    def typing_on(self, canvas_id: str) -> list[Typing]:
        return [typing for typing in self._typing.values() if typing.canvas_id == canvas_id]

    @contextmanager
    def typing_in(self, canvas_id: str, conversation_id: str, reply_id: str) -> Iterator[Typing]:
        typing = self._typing[reply_id] = Typing(canvas_id, conversation_id, reply_id, database.process)
        try:
            yield typing
        finally:
            del self._typing[reply_id]
            if typing.pause:
                typing.pause.cancel()
            peers.tell("typing ended", reply_id)

    def type(self, typing: Typing, text: str) -> None:
        typing.text, typing.begun = typing.text + text, True
        if not typing.pause:
            self._pass_on(typing)

    def _pass_on(self, typing: Typing) -> None:
        typing.pause = None
        if typing.passed_on < len(typing.text):
            self._tell_text(typing, typing.passed_on)
            typing.passed_on = len(typing.text)
            typing.pause = self._loop.call_later(TYPING_SECONDS, self._pass_on, typing)
            self._wake(typing.canvas_id)

    def _tell_text(self, typing: Typing, start: int) -> None:
        names = typing.canvas_id, typing.conversation_id, typing.id, typing.process
        for at in range(start, len(typing.text), PIECE_CHARACTERS):
            peers.tell("typed", names, at, typing.text[at : at + PIECE_CHARACTERS])

    def _copy_piece(self, names: tuple[str, str, str, str], start: int, piece: str) -> None:
        heard = Typing(*names)
        typing = self._typing.setdefault(heard.id, heard)
        # A piece may come twice, or after a gap that a repeat will fill.
        if start <= len(typing.text):
            typing.text += piece[len(typing.text) - start :]
            self._wake(typing.canvas_id)

    def _catch_up(self) -> None:
        self._forget(*{typing.process for typing in self._typing.values()} - {database.process})
        self._repeat()
        peers.tell("repeat")
        for canvas_id in self._watchers:
            self._wake(canvas_id, True)

    def _repeat(self) -> None:
        for typing in self._typing.values():
            if typing.process == database.process:
                self._tell_text(typing, 0)

    def _forget(self, *processes: str) -> None:
        self._typing = {typing.id: typing for typing in self._typing.values() if typing.process not in processes}

    def _note_seen(self, canvas_id: str) -> None:
        self._seen_at[canvas_id] = time.monotonic()

    def _tell_presence(self) -> None:
        for canvas_id in self._watchers:
            peers.tell("seen", canvas_id)

    def _wake(self, canvas_id: str, behind: bool = False) -> None:
        for watcher in self._watchers.get(canvas_id, ()):
            watcher.behind |= behind
            watcher.wake.set()


hub = Hub()
