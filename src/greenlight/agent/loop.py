"""The loop: read the context, let the planner decide, run its calls, store, and go round until something waits."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta
from functools import partial
from importlib import import_module

from greenlight.agent import context, dispatch, planners, turns
from greenlight.agent.context import Context, Planner
from greenlight.agent.guided.planner import GuidedPlanner
from greenlight.agent.planners import ChatChoice
from greenlight.agent.tools import Scene
from greenlight.agent.turns import Halt, Lease
from greenlight.core.database import Db, database
from greenlight.core.errors import UNEXPECTED, Problem
from greenlight.core.hub import hub
from greenlight.core.settings import Settings
from greenlight.core.tables import now
from greenlight.creation import conversations, results
from greenlight.creation.conversations import Task
from greenlight.creation.messages import Replied

log = logging.getLogger(__name__)


async def run_turn(lease: Lease) -> None:
    try:
        while step := await database.write(lease.owner_id, _next_step, lease):
            seen, choice = step
            planner = await _planner(choice)
            with hub.typing_in(lease.canvas_id, lease.conversation_id) as typing:
                reply = await planner.reply(seen, partial(hub.type, lease.canvas_id, typing))
                reply.saw = seen.last_number
                await database.write(lease.owner_id, _store, lease, typing.id, reply)
    except Problem as problem:
        await database.write(lease.owner_id, _halt, lease, Halt(reason="failed", message=problem.words))
    except Exception:
        log.exception("A turn failed")
        await database.write(lease.owner_id, _halt, lease, Halt(reason="failed", message=UNEXPECTED))


def _next_step(db: Db, lease: Lease) -> tuple[Context, ChatChoice | None] | None:
    if not (turn := turns.held(db, lease)):
        return None
    results.report_ended(db, lease.conversation_id)
    if not turns.is_due(db, lease.conversation_id):
        turn.release(None)
        return None
    # With nobody watching, jobs go on but the model does not.
    if halt := turn.exhausted() or (None if hub.is_watched(lease.canvas_id) else turns.INTERRUPTED):
        turn.release(halt)
        return None
    turn.steps, turn.leased_until = turn.steps + 1, now() + runner.lease_duration
    task = conversations.current_task(db, lease.conversation_id)
    return context.build(db, task), planners.choose(db, runner.settings)


def _store(db: Db, lease: Lease, message_id: str, reply: Replied) -> None:
    """A reply, its calls' effects and their results commit together."""
    if turn := turns.held(db, lease):
        task = conversations.current_task(db, lease.conversation_id)
        message = conversations.append(db, task, reply.model_copy(deep=True), message_id)
        dispatch.run_calls(Scene(db, task, message_id, reply.text), reply)
        message.body = reply
        turn.corrections += any(call.failed for call in reply.calls)


def _halt(db: Db, lease: Lease, halt: Halt) -> None:
    if turn := turns.held(db, lease):
        turn.release(halt)


async def _planner(choice: ChatChoice | None) -> Planner:
    if not choice:
        return GuidedPlanner()
    # The chat libraries take a second to import, which guided mode need not spend and the server must not block on.
    chat = await asyncio.to_thread(import_module, "greenlight.agent.chat")
    planner: Planner = chat.ChatModel(choice)
    return planner


class Runner:
    """Starts and stops the turns of this process."""

    settings: Settings
    _loop: asyncio.AbstractEventLoop

    def __init__(self) -> None:
        self._turns: dict[Lease, asyncio.Task[None]] = {}

    @property
    def lease_duration(self) -> timedelta:
        return timedelta(seconds=self.settings.chat_timeout_seconds * planners.LONGEST_REPLY + 60)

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
        if lease := turns.take(db, task, self.lease_duration, by_person=by_person):
            db.after_commit.append(partial(self._loop.call_soon_threadsafe, self._start, lease))

    def stop(self, db: Db, task: Task) -> None:
        if (turn := turns.find(db, task.conversation_id)) and turn.is_leased:
            lease = Lease(db.owner_id, task.canvas_id, task.conversation_id, turn.fence)
            turn.release(turns.STOPPED)
            if running := self._turns.get(lease):
                db.after_commit.append(partial(self._loop.call_soon_threadsafe, running.cancel))

    def _start(self, lease: Lease) -> None:
        self._turns[lease] = asyncio.create_task(run_turn(lease))
        self._turns[lease].add_done_callback(lambda _: self._turns.pop(lease))


runner = Runner()
