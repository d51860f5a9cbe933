"""The durable queue, kept by DBOS in our own database so that a job and its queue entry commit together."""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator, Collection, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager
from functools import partial

from dbos import DBOS, DBOSClient, DBOSPortableJSONSerializer, EnqueueOptions, WorkflowStatus
from sqlalchemy import text

from greenlight.core.database import Db, database
from greenlight.core.peers import peers
from greenlight.core.precedence import precedence

log = logging.getLogger(__name__)

APPLICATION = "greenlight"
WORKFLOW = "job"
# Beside each provider's queue: one without a limit, for jobs that are only watched now and then.
OVERDUE = "overdue"
# Pinned: DBOS would otherwise hash the source, and strand the jobs in flight at every upgrade.
WORKFLOW_VERSION = "1"
# DBOS makes its pool the event loop's default, so this also bounds our own threads.
THREADS = 32


class Queue:
    _dbos: DBOS
    _client: DBOSClient

    def __init__(self) -> None:
        self._served: Collection[str] = ()
        # That are free, as far as this process knows.
        self._places: Counter[str] = Counter()
        peers.on("queued", self.wake)

    @asynccontextmanager
    async def running(self, concurrency: Mapping[str, int], *, take_jobs: bool) -> AsyncIterator[None]:
        """The jobs share the caller's event loop. Those that were cut off, here or elsewhere, start again."""
        await self._open({**concurrency, OVERDUE: None}, take_jobs)
        try:
            async with peers.taking_over(self._holders, self._take_over):
                yield
        finally:
            self._served = ()
            # Not on the default pool, which is the one being shut down.
            with ThreadPoolExecutor(1) as pool:
                for last in (DBOS.destroy, self._hand_back):
                    await asyncio.get_running_loop().run_in_executor(pool, last)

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
            await self._client.register_queue_async(name, global_concurrency=limit)
        # Another process may have a provider that this one lacks.
        served = list(limits) if take_jobs else []
        self._places = Counter({name: limits[name] or 0 for name in served})
        DBOS.listen_queues(served)
        DBOS.launch()
        self._served = served

    def add(self, db: Db, name: str, job_id: str, run: int) -> None:
        options: EnqueueOptions = {"queue_name": name, "workflow_name": WORKFLOW, "workflow_id": entry_id(job_id, run)}
        self._client.enqueue_in_transaction(db.connection(), options, db.owner_id, job_id, run, name)
        if self._places[name] > 0:
            # Until a worker has claimed it.
            db.after_commit.append(partial(precedence.begin, job_id))
        db.after_commit.append(partial(self.wake, name))
        peers.tell_on_commit(db, "queued", name)

    def wake(self, name: str) -> None:
        if name in self._served:
            DBOS.wake_queue(name)

    @contextmanager
    def place_in(self, name: str) -> Iterator[None]:
        self._places[name] -= 1
        try:
            yield
        finally:
            self._places[name] += 1
        # Once the workflow has ended. Its place would otherwise stay empty until the next poll.
        asyncio.get_running_loop().call_later(0.05, self.wake, name)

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
