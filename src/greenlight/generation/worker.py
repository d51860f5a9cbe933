"""Runs each job as a DBOS workflow. A step may run twice after a crash; the job's row keeps it from paying twice."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from dbos import DBOS

from greenlight.assets import intake
from greenlight.assets.storage import storage
from greenlight.core.database import database
from greenlight.core.errors import UNEXPECTED, Problem
from greenlight.core.wording import Words
from greenlight.generation import jobs
from greenlight.generation.orders import Job
from greenlight.generation.providers.interface import Delivered, NotSent, Refused, Unknown
from greenlight.generation.providers.registry import providers
from greenlight.generation.queue import WORKFLOW, queue

log = logging.getLogger(__name__)

# Waits between tries of a request that provably was not accepted.
BACKOFF_SECONDS = (1, 2, 4, 8, 15, 30)
CUT_OFF = Words(en="Greenlight stopped while the request was on its way.", zh="请求发出后 Greenlight 意外停止。")
NO_PICTURE = Words(en="The provider's answer is not a readable picture.", zh="服务商返回的内容不是可读的图片。")


@DBOS.workflow(name=WORKFLOW)
async def run_job(owner_id: str, job_id: str) -> None:
    for seconds in BACKOFF_SECONDS:
        if await attempt(owner_id, job_id, may_wait=True):
            return
        await DBOS.sleep_async(seconds)
    await attempt(owner_id, job_id, may_wait=False)


# Retried for our own faults, such as a full disk. A retry finds the job claimed, and so sends nothing.
@DBOS.step(name="attempt", retries_allowed=True, max_attempts=8)
async def attempt(owner_id: str, job_id: str, may_wait: bool) -> bool:
    """True when the job has an outcome."""
    async with worker.busy():
        try:
            parcel = await database.write(owner_id, jobs.claim, job_id)
            answer = await _send(parcel, job_id) if parcel else await _recall(job_id)
            await _store(owner_id, job_id, answer)
        except NotSent as outcome:
            await database.write(owner_id, jobs.stop, job_id, "queued" if may_wait else "failed", outcome.words)
            return not may_wait
        except Refused as outcome:
            await database.write(owner_id, jobs.stop, job_id, "failed", outcome.words)
        except Unknown as outcome:
            await database.write(owner_id, jobs.stop, job_id, "unknown", outcome.words)
        return True


async def _send(parcel: jobs.Parcel, job_id: str) -> Delivered:
    try:
        references = [await asyncio.to_thread(asset.original) for asset in parcel.references]
    except FileNotFoundError:
        raise Refused("A reference picture's file is missing.", "参考图的文件已丢失。") from None
    try:
        answer = await providers()[parcel.request.provider].submit(parcel.request, references, parcel.endpoint)
    except Problem as problem:
        raise Refused(problem.words.en, problem.words.zh) from None
    except (NotSent, Refused, Unknown):
        raise
    except Exception:
        log.exception("Provider %s failed", parcel.request.provider)
        raise Unknown(UNEXPECTED.en, UNEXPECTED.zh) from None
    if parcel.request.price:
        # Kept before anything else is done with it: the provider will not hand it over again.
        await asyncio.to_thread(storage.put, f"answers/{job_id}", answer.model_dump_json().encode())
    return answer


async def _recall(job_id: str) -> Delivered:
    try:
        return Delivered.model_validate_json(await asyncio.to_thread(storage.get, f"answers/{job_id}"))
    except FileNotFoundError:
        raise Unknown(CUT_OFF.en, CUT_OFF.zh) from None


async def _store(owner_id: str, job_id: str, answer: Delivered) -> None:
    try:
        asset = await asyncio.to_thread(intake.take_in, "", answer.data)
    except Problem:
        asset = None
    if not asset or asset.kind != "image":
        raise Unknown(NO_PICTURE.en, NO_PICTURE.zh)
    await database.write(owner_id, jobs.deliver, job_id, asset, answer.usage)
    request = await database.read(owner_id, lambda db: db.require(Job, job_id).item.request)
    if request.price:
        await asyncio.to_thread(storage.delete, f"answers/{job_id}")
    # The queue would otherwise give this job's place to the next only at its next poll.
    asyncio.get_running_loop().call_later(0.05, queue.wake, request.provider)


class Worker:
    def __init__(self) -> None:
        self._attempts: set[asyncio.Event] = set()
        self._stopping = False

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """On the way out it waits for requests already sent, whose answers could not be fetched later."""
        self._stopping = False
        await queue.open({name: provider.concurrency for name, provider in providers().items()})
        try:
            yield
        finally:
            self._stopping = True
            if self._attempts:
                log.warning("Waiting for %d running job(s), so that no paid result is lost.", len(self._attempts))
            for ended in list(self._attempts):
                await ended.wait()
            await queue.close()

    @asynccontextmanager
    async def busy(self) -> AsyncIterator[None]:
        if self._stopping:
            await asyncio.Future()  # The job stays queued for the next start.
        self._attempts.add(ended := asyncio.Event())
        try:
            yield
        finally:
            self._attempts.remove(ended)
            ended.set()


worker = Worker()
