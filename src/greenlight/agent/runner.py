"""Starts and stops the turns of this process, and interrupts those whose process has died."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from greenlight.agent import steps, turns
from greenlight.agent.loop import run_turn
from greenlight.agent.turns import Lease
from greenlight.core.database import database
from greenlight.core.hub import hub
from greenlight.core.peers import peers
from greenlight.core.settings import Settings
from greenlight.core.transaction import EVERYONE, Db
from greenlight.creation import conversations, tasks
from greenlight.creation.conversations import Task


class Runner:
    settings: Settings
    _loop: asyncio.AbstractEventLoop

    def __init__(self) -> None:
        self._turns: dict[Lease, asyncio.Task[None]] = {}
        peers.on("stop", self._cancel)
        peers.on("joined", lambda: asyncio.ensure_future(self._cancel_replaced()))

    @asynccontextmanager
    async def running(self, settings: Settings) -> AsyncIterator[None]:
        self.settings, self._loop = settings, asyncio.get_running_loop()
        # On SQLite, a process that was killed had the same name.
        await asyncio.to_thread(_interrupt, database.process)
        try:
            async with peers.taking_over(lambda: (turn.holder for turn in _leased()), _interrupt):
                yield
        finally:
            for turn in self._turns.values():
                turn.cancel()
            await asyncio.gather(*self._turns.values(), return_exceptions=True)
            await asyncio.to_thread(_interrupt, database.process)

    def advance(self, db: Db, task: Task, *, by_person: bool = True) -> None:
        """Runs a turn after this transaction, if one is due."""
        hub.seen(task.canvas_id)
        turn = turns.take(db, task, by_person=by_person)
        if turn and (step := steps.begin(db, turn, task, self.settings)):
            db.after_commit.append(partial(self._loop.call_soon_threadsafe, self._start, step))

    def resume(self, db: Db, conversation_id: str) -> None:
        """A person's Continue, Retry or approval. Anything else that they do is answered too, but lifts no pause."""
        task = conversations.current_task(db, conversation_id)
        tasks.pause(db, task, paused=False)
        self.advance(db, task)

    def pause(self, db: Db, task: Task) -> None:
        self.stop(db, task, None)
        tasks.pause(db, task, paused=True)

    def stop(self, db: Db, task: Task, halt: turns.Halt | None = turns.STOPPED) -> None:
        if (turn := turns.find(db, task.conversation_id)) and turn.is_leased:
            db.after_commit.append(partial(self._loop.call_soon_threadsafe, self._cancel, *turn.lease))
            peers.tell_on_commit(db, "stop", *turn.lease)
            turn.release(halt)

    def _start(self, step: steps.Step) -> None:
        lease = step.lease
        self._turns[lease] = asyncio.create_task(run_turn(step, self.settings))
        self._turns[lease].add_done_callback(lambda _: self._turns.pop(lease))

    def _cancel(self, owner_id: str, canvas_id: str, conversation_id: str, fence: int) -> None:
        if running := self._turns.get(Lease(owner_id, canvas_id, conversation_id, fence)):
            running.cancel()

    async def _cancel_replaced(self) -> None:
        """A Stop may have gone unheard. Such a turn can store nothing, but its model is still being paid."""
        for lease in list(self._turns):
            if not await database.read(lease.owner_id, turns.held, lease):
                self._cancel(*lease)


def _leased() -> list[turns.Turn]:
    with database.reading(EVERYONE) as db:
        return turns.leased(db)


def _interrupt(process: str) -> None:
    for owner_id in {turn.owner_id for turn in _leased() if turn.holder == process}:
        with database.writing(owner_id) as db:
            for turn in turns.leased(db):
                if turn.holder == process:
                    turn.release(turns.INTERRUPTED)


runner = Runner()
