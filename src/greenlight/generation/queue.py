"""The durable queue, kept by DBOS in our own database so that a job and its queue entry commit together.

On PostgreSQL, DBOS deals the entries out among the processes, within each provider's limit. On SQLite nobody else can
take one, so it begins with its commit, and its workflow finds it under way.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager
from contextvars import Context
from functools import partial

from dbos import DBOS, DBOSClient, DBOSPortableJSONSerializer, EnqueueOptions, WorkflowStatus
from sqlalchemy import text

from greenlight.core.database import database
from greenlight.core.peers import peers
from greenlight.core.precedence import precedence
from greenlight.core.transaction import Db

log = logging.getLogger(__name__)

APPLICATION = "greenlight"
WORKFLOW = "job"
# Beside each provider's queue: one without a limit, for jobs that are only watched now and then.
OVERDUE = "overdue"
# Pinned: DBOS would otherwise hash the source, and strand the jobs in flight at every upgrade.
WORKFLOW_VERSION = "1"
# DBOS makes its pool the event loop's default, so this also bounds our own threads.
THREADS = 32

# Sees a job through, given its owner, its id, its run, and its place at the provider, which it may give up early.
Follow = Callable[[str, str, int, AsyncExitStack], Awaitable[None]]


class Queue:
    _dbos: DBOS
    _client: DBOSClient
    _loop: asyncio.AbstractEventLoop
    _follow: Follow

    def __init__(self) -> None:
        self._served: Collection[str] = ()
        self._places: dict[str, asyncio.Semaphore] = {}
        self._begun: dict[str, asyncio.Task[None]] = {}
        peers.on("queued", self.wake)

    @asynccontextmanager
    async def running(self, concurrency: Mapping[str, int], follow: Follow, *, take_jobs: bool) -> AsyncIterator[None]:
        """The jobs share the caller's event loop. Those that were cut off, here or elsewhere, start again."""
        self._loop, self._follow, self._begun = asyncio.get_running_loop(), follow, {}
        self._places = {name: asyncio.Semaphore(limit) for name, limit in concurrency.items()}
        await self._open({**concurrency, OVERDUE: None}, take_jobs)
        try:
            async with peers.taking_over(self._holders, self._take_over):
                yield
        finally:
            self._served = ()
            # Not on the default pool, which is the one being shut down.
            with ThreadPoolExecutor(1) as pool:
                for last in (DBOS.destroy, self._hand_back):
                    await self._loop.run_in_executor(pool, last)

    async def _open(self, limits: Mapping[str, int | None], take_jobs: bool) -> None:
        engine, serializer = database.writer, DBOSPortableJSONSerializer()
        self._dbos = DBOS(
            config={
                "name": APPLICATION,
                "system_database_engine": engine,
                "application_version": WORKFLOW_VERSION,
                "executor_id": database.process,
                "serializer": serializer,
                "max_executor_threads": THREADS,
                # We wait for no DBOS messages, but shutting down waits out one of these intervals.
                "notification_listener_polling_interval_sec": 0.05,
                "enable_otlp": False,
                "log_level": "WARNING",
            }
        )
        # A queue registered after launch would wait a second for its thread.
        DBOS.migrate(engine.url.render_as_string(hide_password=False))
        self._client = DBOSClient(
            system_database_engine=engine,
            application_name=APPLICATION,
            serializer=serializer,
            retry_connection_errors=False,
        )
        for name, limit in limits.items():
            await self._client.register_queue_async(name, global_concurrency=None if database.is_sqlite else limit)
        # Another process may have a provider that this one lacks.
        served = list(limits) if take_jobs else []
        DBOS.listen_queues(served)
        DBOS.launch()
        self._served = served

    def add(self, db: Db, name: str, job_id: str, run: int) -> None:
        options: EnqueueOptions = {"queue_name": name, "workflow_name": WORKFLOW, "workflow_id": entry_id(job_id, run)}
        self._client.enqueue_in_transaction(db.connection(), options, db.owner_id, job_id, run, name)
        if name in self._served and name in self._places and not self._places[name].locked():
            # Until a worker has claimed it.
            db.after_commit.append(partial(precedence.begin, job_id))
        if database.is_sqlite:
            db.after_commit.append(partial(self.begin, db.owner_id, job_id, run, name))
        else:
            db.after_commit.append(partial(self.wake, name))
            peers.tell_on_commit(db, "queued", name)

    def wake(self, name: str) -> None:
        if name in self._served:
            DBOS.wake_queue(name)

    async def see_through(self, owner_id: str, job_id: str, run: int, name: str) -> None:
        """What an entry's workflow does."""
        await (self._begun.pop(entry_id(job_id, run), None) or self._start(owner_id, job_id, run, name))
        if not database.is_sqlite:
            # Once the workflow has ended. Its place would otherwise stay empty until the next poll.
            self._loop.call_later(0.05, self.wake, name)

    def begin(self, owner_id: str, job_id: str, run: int, name: str) -> None:
        """On SQLite, ahead of its workflow. Safe from any thread."""

        def start() -> None:
            if name in self._served:
                self._begun[entry_id(job_id, run)] = self._start(owner_id, job_id, run, name)

        self._loop.call_soon_threadsafe(start)

    def _start(self, owner_id: str, job_id: str, run: int, name: str) -> asyncio.Task[None]:
        async def follow() -> None:
            async with AsyncExitStack() as place:
                if name in self._places:
                    await place.enter_async_context(self._places[name])
                await self._follow(owner_id, job_id, run, place)

        # Outside the workflow's context, since the row is all its state, and a recorded step would cost two commits.
        return asyncio.create_task(follow(), context=Context())

    def is_ours(self, db: Db, entry: str) -> bool:
        """False once another process has taken it over, which DBOS itself notices only at its end."""
        if database.is_sqlite:
            return True
        holder = text("SELECT executor_id FROM dbos.workflow_status WHERE workflow_uuid = :id AND status = 'PENDING'")
        return bool(db.connection().scalar(holder, {"id": entry}) == database.process)

    async def leave(self, keep: Collection[str]) -> None:
        """Takes no more entries, and lets the other processes have those that it has taken, but for `keep`."""
        self._served = ()
        for stop in self._dbos.background_thread_stop_events:
            stop.set()
        if keep:
            await asyncio.to_thread(self._hand_back, keep)

    def _hand_back(self, keep: Collection[str] = ()) -> None:
        for taken in self._taken(database.process):
            if taken.workflow_id not in keep:
                self._client.resume_workflow(taken.workflow_id, queue_name=taken.queue_name)

    def _holders(self) -> list[str]:
        return [taken.executor_id for taken in self._taken() if taken.executor_id]

    def _taken(self, by: str | None = None) -> list[WorkflowStatus]:
        return self._client.list_workflows(status="PENDING", executor_id=by, load_input=False, load_output=False)

    def _take_over(self, process: str) -> None:
        if taken := DBOS.recover_workflows([process]):
            log.warning("%s has fallen silent. Its %d jobs go back on their queues.", process, len(taken))


def entry_id(job_id: str, run: int) -> str:
    return f"{job_id}-{run}"


queue = Queue()
