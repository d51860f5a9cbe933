"""The durable queue, kept by DBOS in our own database so that a job and its queue entry commit together."""

import asyncio
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from dbos import DBOS, DBOSClient, DBOSPortableJSONSerializer, EnqueueOptions

from greenlight.core.database import Db, database

APPLICATION = "greenlight"
WORKFLOW = "job"
# Beside each provider's queue: one without a limit, for jobs that are only watched now and then.
OVERDUE = "overdue"
# Pinned: DBOS would otherwise hash the source, and strand the jobs in flight at every upgrade.
WORKFLOW_VERSION = "1"
# DBOS makes its pool the event loop's default, so this also bounds our own threads.
THREADS = 32


class Queue:
    _client: DBOSClient
    _limits: dict[str, int | None]
    _open = False

    async def open(self, concurrency: Mapping[str, int]) -> None:
        """The jobs share the caller's event loop. Those that were cut off start again."""
        engine, serializer = database.writer, DBOSPortableJSONSerializer()
        DBOS(
            config={
                "name": APPLICATION,
                "system_database_engine": engine,
                "application_version": WORKFLOW_VERSION,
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
        self._client = DBOSClient(system_database_engine=engine, application_name=APPLICATION, serializer=serializer)
        self._limits = {**concurrency, OVERDUE: None}
        for name, limit in self._limits.items():
            await self._client.register_queue_async(name, global_concurrency=limit)
        DBOS.launch()
        self._open = True

    def add(self, db: Db, name: str, job_id: str, run: int) -> None:
        options: EnqueueOptions = {"queue_name": name, "workflow_name": WORKFLOW, "workflow_id": f"{job_id}-{run}"}
        self._client.enqueue_in_transaction(db.connection(), options, db.owner_id, job_id, run)
        db.after_commit.append(partial(self.wake, name))

    def wake(self, name: str) -> None:
        if self._open:
            DBOS.wake_queue(name)

    def wake_soon(self) -> None:
        """For a workflow that is about to end, whose place would otherwise stay empty until the next poll."""
        for name in self._limits:
            asyncio.get_running_loop().call_later(0.05, self.wake, name)

    async def close(self) -> None:
        self._open = False
        # Not on the default pool, which is the one being shut down.
        with ThreadPoolExecutor(1) as pool:
            await asyncio.get_running_loop().run_in_executor(pool, DBOS.destroy)


queue = Queue()
