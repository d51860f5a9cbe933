"""Starts and stops the turns of this process."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from greenlight.agent import steps, turns
from greenlight.agent.loop import run_turn
from greenlight.agent.turns import Lease
from greenlight.core.database import Db, database
from greenlight.core.hub import hub
from greenlight.core.settings import Settings
from greenlight.creation import conversations, tasks
from greenlight.creation.conversations import Task


class Runner:
    settings: Settings
    _loop: asyncio.AbstractEventLoop

    def __init__(self) -> None:
        self._turns: dict[Lease, asyncio.Task[None]] = {}

    @asynccontextmanager
    async def running(self, settings: Settings, owner_id: str) -> AsyncIterator[None]:
        self.settings, self._loop = settings, asyncio.get_running_loop()
        await database.write(owner_id, turns.interrupt_all)
        try:
            yield
        finally:
            for turn in self._turns.values():
                turn.cancel()
            await asyncio.gather(*self._turns.values(), return_exceptions=True)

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
            lease = turn.lease
            turn.release(halt)
            if running := self._turns.get(lease):
                db.after_commit.append(partial(self._loop.call_soon_threadsafe, running.cancel))

    def _start(self, step: steps.Step) -> None:
        lease = step.lease
        self._turns[lease] = asyncio.create_task(run_turn(step, self.settings))
        self._turns[lease].add_done_callback(lambda _: self._turns.pop(lease))


runner = Runner()
