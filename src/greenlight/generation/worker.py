"""Runs each job as a DBOS workflow. It runs again after a crash; the job's row keeps it from paying twice."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, nullcontext
from weakref import WeakValueDictionary

from dbos import DBOS
from sqlalchemy import select

from greenlight.core.database import database
from greenlight.core.precedence import precedence
from greenlight.core.records import Records
from greenlight.core.transaction import EVERYONE, Db
from greenlight.generation import jobs, journal
from greenlight.generation.errands import Mover
from greenlight.generation.orders import AT_WORK, OFF_QUEUE, Job
from greenlight.generation.providers.interface import providers
from greenlight.generation.queue import OVERDUE, WORKFLOW, entry_id, queue

log = logging.getLogger(__name__)

AFTER_OUR_OWN_FAULT_SECONDS: float = 10

Records.listeners.append(journal.note_change)

_following: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()


@DBOS.workflow(name=WORKFLOW, max_recovery_attempts=None)
async def run_job(owner_id: str, job_id: str, run: int, queue_name: str = OVERDUE) -> None:
    await queue.see_through(owner_id, job_id, run, queue_name)


async def follow(owner_id: str, job_id: str, run: int, place: AsyncExitStack) -> None:
    """What happens next is read from the job's row, so after a crash or an upgrade this simply starts again."""
    seconds: float | None = 0
    # A process that was taken for dead may be dealt a job again that it is still working on.
    async with _following.setdefault(entry_id(job_id, run), asyncio.Lock()):
        while seconds is not None:
            await asyncio.sleep(seconds)
            seconds = await advance(owner_id, job_id, run, place)


async def advance(owner_id: str, job_id: str, run: int, place: AsyncExitStack) -> float | None:
    await worker.accepting.wait()
    try:
        with worker.busy(entry_id(job_id, run)):
            errand = await database.write(owner_id, _claim, job_id, run)
        precedence.end(job_id)
        if not errand:
            return None
        with worker.busy(entry_id(job_id, run)) if errand.action == "send" else nullcontext():
            return await Mover(errand, place).move()
    except Exception:
        # A full disk, say. An error that got out would end the workflow for good, with money still held.
        log.exception("A job will be tried again", extra={"job": job_id})
        return AFTER_OUR_OWN_FAULT_SECONDS


def _claim(db: Db, job_id: str, run: int) -> jobs.Errand | None:
    return jobs.claim(db, job_id, run) if queue.is_ours(db, entry_id(job_id, run)) else None


def _begin_again() -> None:
    """DBOS would take a second, in which new jobs could take the places of those that a provider is working on."""
    cut_off = select(Job).where(Job.state.in_(AT_WORK), Job.run != OFF_QUEUE)
    with database.reading(EVERYONE) as db:
        for job in db.all(cut_off.order_by(Job.state == "queued", Job.created_at)):
            queue.begin(job.owner_id, job.id, job.run, jobs.queue_name(job))


def _enqueue_restored() -> None:
    restored = select(Job).where(Job.state.in_(AT_WORK), Job.run == OFF_QUEUE)
    with database.reading(EVERYONE) as db:
        owners = {job.owner_id for job in db.all(restored)}
    for owner_id in owners:
        with database.writing(owner_id) as db:
            for job in db.all(restored):
                jobs.enqueue(db, job)


class Worker:
    accepting: asyncio.Event

    def __init__(self) -> None:
        self._busy: set[str] = set()

    @asynccontextmanager
    async def running(self, *, take_jobs: bool) -> AsyncIterator[None]:
        """On the way out it waits for requests already sent, whose answers could not be fetched later."""
        self.accepting = asyncio.Event()
        self.accepting.set()
        concurrency = {name: provider.concurrency for name, provider in providers().items()}
        async with queue.running(concurrency, follow, take_jobs=take_jobs):
            try:
                if database.is_sqlite:
                    await asyncio.to_thread(_begin_again)
                await asyncio.to_thread(_enqueue_restored)
                yield
            finally:
                self.accepting.clear()
                try:
                    await self._leave()
                finally:
                    await self._finish()

    async def _leave(self) -> None:
        """Hands on each job as soon as it can wait."""
        await queue.leave(keep=(kept := set(self._busy)))
        if self._busy:
            log.warning("Waiting for the requests already sent, so that no paid result is lost.")
        while self._busy:
            if self._busy != kept:
                await queue.leave(keep=(kept := set(self._busy)))
            await asyncio.sleep(0.02)

    async def _finish(self) -> None:
        """Even if the database could not be told."""
        while self._busy:  # noqa: ASYNC110
            await asyncio.sleep(0.02)

    @contextmanager
    def busy(self, entry: str) -> Iterator[None]:
        self._busy.add(entry)
        try:
            yield
        finally:
            self._busy.remove(entry)


worker = Worker()
