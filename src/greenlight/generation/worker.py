"""Runs each job as a DBOS workflow. It runs again after a crash; the job's row keeps it from paying twice."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, nullcontext

from dbos import DBOS

from greenlight.core.database import database
from greenlight.generation import jobs
from greenlight.generation.errands import Mover
from greenlight.generation.providers.interface import providers
from greenlight.generation.queue import WORKFLOW, queue

log = logging.getLogger(__name__)

AFTER_OUR_OWN_FAULT_SECONDS: float = 10


@DBOS.workflow(name=WORKFLOW, max_recovery_attempts=None)
async def run_job(owner_id: str, job_id: str, run: int) -> None:
    await follow(owner_id, job_id, run)
    queue.wake_soon()


@DBOS.step(name="follow")
async def follow(owner_id: str, job_id: str, run: int) -> None:
    """What happens next is read from the job's row, so after a crash or an upgrade this simply starts again."""
    seconds: float | None = 0
    while seconds is not None:
        await asyncio.sleep(seconds)
        seconds = await advance(owner_id, job_id, run)


async def advance(owner_id: str, job_id: str, run: int) -> float | None:
    await worker.accepting.wait()
    try:
        with worker.busy():
            errand = await database.write(owner_id, jobs.claim, job_id, run)
        if not errand:
            return None
        with worker.busy() if errand.action == "send" else nullcontext():
            return await Mover(errand).move()
    except Exception:
        # A full disk, say. An error that got out would end the workflow for good, with money still held.
        log.exception("Job %s will be tried again", job_id)
        return AFTER_OUR_OWN_FAULT_SECONDS


class Worker:
    accepting: asyncio.Event

    def __init__(self) -> None:
        self._busy = 0

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """On the way out it waits for requests already sent, whose answers could not be fetched later."""
        self.accepting = asyncio.Event()
        self.accepting.set()
        await queue.open({name: provider.concurrency for name, provider in providers().items()})
        try:
            yield
        finally:
            self.accepting.clear()
            if self._busy:
                log.warning("Waiting for the requests already sent, so that no paid result is lost.")
            while self._busy:  # noqa: ASYNC110
                await asyncio.sleep(0.02)
            await queue.close()

    @contextmanager
    def busy(self) -> Iterator[None]:
        self._busy += 1
        try:
            yield
        finally:
            self._busy -= 1


worker = Worker()
