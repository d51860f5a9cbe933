"""One move of one job. Each gives the seconds to wait before the next, or None when this run is over."""

import asyncio
import json
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, nullcontext, suppress
from dataclasses import replace
from typing import Any, Concatenate, ParamSpec, TypeVar

import httpx2
from sqlalchemy.exc import OperationalError

from greenlight.assets import intake
from greenlight.assets.storage import storage
from greenlight.core.database import database
from greenlight.core.errors import UNEXPECTED, Problem, cause_of, is_disk_full
from greenlight.core.precedence import precedence
from greenlight.core.tables import now
from greenlight.core.transaction import Db
from greenlight.core.wording import Words
from greenlight.generation import inspection, jobs
from greenlight.generation.jobs import Errand
from greenlight.generation.orders import AT_WORK, Job
from greenlight.generation.providers import downloads
from greenlight.generation.providers.interface import Accepted, Barred, Made, NotSent, Refused, Unknown, providers
from greenlight.media import video

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")
Wait = float | None

# After each setback in a row. Sending gives up at its end; polling never does.
BACKOFF_SECONDS: tuple[float, ...] = (1, 2, 4, 8, 15, 30, 60, 60)
DOWNLOAD_TRIES = 3
LOOK_UP_TRIES = 3
PROGRESS_SECONDS = 0.4
OVERDUE_POLL_SECONDS: float = 120

CUT_OFF = Words(en="Greenlight stopped while the request was on its way.", zh="请求发出后 Greenlight 意外停止。")
UNREADABLE = Words(en="The provider's answer is not a readable result.", zh="服务商返回的内容无法读取。")
NO_NEWS = Words(
    en="The provider is not saying how the job is going. Still asking; check that it is still connected.",
    zh="暂时查不到任务进度，仍在查询；请确认该服务商仍已连接。",
)
BROKEN_OFF = Words(en="The download did not finish.", zh="下载未能完成。")

NO_ROOM = Words(
    en="The result has arrived, but the disk is full or the file store is failing. "
    "Keep Greenlight running and make room: it is saved by itself.",
    zh="结果已收到，但磁盘已满或文件存储出错。请保持 Greenlight 运行并清理空间，之后会自动保存。",
)


class Mover:
    def __init__(self, errand: Errand, place: AsyncExitStack) -> None:
        self._place = place
        self.errand, self.job, self.call = errand, errand.job, errand.call
        self.provider = providers()[errand.call.request.provider]
        self._answer_key = f"answers/{errand.job.id}"
        self._progress_due = 0.0

    async def move(self) -> Wait:
        moves: dict[str, Callable[[], Awaitable[Wait]]] = {
            "send": self._send,
            "submitting": self._recover,
            "running": self._poll,
            "fetching": self._fetch_again,
            "unknown": self._look_up,
        }
        return await moves[self.errand.action]()

    async def _send(self) -> Wait:
        try:
            outcome = await self._submit()
        except NotSent as setback:
            await self._record(jobs.not_sent, setback.words, give_up=self.job.setbacks >= len(BACKOFF_SECONDS))
            return self._backoff()
        except Refused as setback:
            await self._record(jobs.refused, setback.words, bars_the_rest=isinstance(setback, Barred))
            return None
        except Unknown as setback:
            await self._record(jobs.lost, setback.words)
            return 0
        if isinstance(outcome, Accepted):
            await self._record(jobs.accepted, outcome)
            return self.provider.poll_seconds
        return await self._keep(outcome)

    async def _submit(self) -> Made | Accepted:
        try:
            references = [await asyncio.to_thread(asset.original) for asset in self.errand.references]
        except FileNotFoundError:
            raise Refused("A reference picture's file is missing.", "参考图的文件已丢失。") from None
        except OSError:
            raise NotSent("The file store is not answering.", "文件存储暂时没有响应。") from None
        try:
            if references and self.call.request.price:
                references = await asyncio.to_thread(self._stills, references)
            return await self.provider.submit(replace(self.call, progress=self._progress), references)
        except Problem as problem:
            raise Refused(problem.words.en, problem.words.zh) from None
        except (NotSent, Refused, Unknown):
            raise
        except Exception:
            log.exception("Provider %s failed", self.call.request.provider)
            raise Unknown(UNEXPECTED.en, UNEXPECTED.zh) from None

    def _stills(self, files: list[bytes]) -> list[bytes]:
        """To a model, a clip gives its last frame to start from."""
        kinds = (asset.kind for asset in self.errand.references)
        return [video.last_frame(data) if kind == "video" else data for kind, data in zip(kinds, files, strict=True)]

    def _progress(self, share: float) -> None:
        if time.monotonic() >= self._progress_due:
            self._progress_due = time.monotonic() + PROGRESS_SECONDS
            with database.writing(self.job.owner_id) as db:
                if not jobs.progressed(db, self.job.id, share):
                    raise Refused(jobs.CANCELLED.en, jobs.CANCELLED.zh)

    async def _recover(self) -> Wait:
        """An earlier try was cut off after its claim. Whatever became of the request, it is not sent again."""
        if await self._kept():
            await self._record(jobs.answered)
        else:
            await self._record(jobs.lost, CUT_OFF)
        return 0

    async def _look_up(self) -> Wait:
        try:
            found = await self.provider.look_up(self.call)
        except Refused as setback:
            # The provider vouches that it never accepted the request, and no longer will.
            await self._record(jobs.refused, setback.words)
            return None
        except (httpx2.HTTPError, ValueError):
            found = None
        if found:
            await self._record(jobs.accepted, found)
            return 0 if found.exact else None
        await self._record(jobs.set_back)
        # A request can take a moment to show in the provider's list.
        return self._backoff() if self.job.setbacks + 1 < LOOK_UP_TRIES else None

    async def _poll(self) -> Wait:
        remote_id = self.job.remote_id or ""
        late = (now() - self.call.sent_at).total_seconds() > self.provider.patience_seconds
        try:
            if self.job.cancel_wanted and await self._cancel(remote_id):
                raise Refused(jobs.CANCELLED.en, jobs.CANCELLED.zh)
            made = await self.provider.poll(self.call, remote_id)
        except Refused as setback:
            await self._record(jobs.refused, setback.words)
            return None
        except Unknown as setback:
            await self._record(jobs.lost, setback.words)
            return None
        except (httpx2.HTTPError, ValueError):
            if not late:
                await self._record(jobs.set_back, NO_NEWS)
                return self._backoff()
            made = None
        if made:
            return await self._keep(made)
        if self.job.setbacks or (late and not self.job.overdue):
            await self._record(jobs.still_running, overdue=late)
        return OVERDUE_POLL_SECONDS if self.job.overdue else self.provider.poll_seconds

    async def _cancel(self, remote_id: str) -> bool:
        with suppress(httpx2.HTTPError, ValueError):
            return await self.provider.cancel(self.call, remote_id)
        return False

    async def _keep(self, made: Made) -> Wait:
        if self.call.request.price:
            # Stored before anything else is done with it: the provider may not hand it over again.
            head = json.dumps({"url": made.url, "usage": made.usage}).encode()
            await self._once_there_is_room(storage.put, self._answer_key, b"\n".join([head, made.data]))
            # The provider is free for the next while this one is fetched and filed.
            await self._place.aclose()
        if made.url:
            await self._record(jobs.answered)
        return await self._fetch(made, tries=1)

    async def _kept(self) -> Made | None:
        try:
            head, _, data = (await asyncio.to_thread(storage.get, self._answer_key)).partition(b"\n")
        except FileNotFoundError:
            return None
        return Made(data, **json.loads(head))

    async def _fetch_again(self) -> Wait:
        made = await self._kept()
        if self.job.remote_id:
            # The link may have lapsed, and asking again gives a fresh one.
            with suppress(httpx2.HTTPError, ValueError, Refused, Unknown):
                made = await self.provider.poll(self.call, self.job.remote_id) or made
        return await self._fetch(made or Made(), tries=self.job.setbacks + 1)

    async def _fetch(self, made: Made, tries: int) -> Wait:
        reason, asset = UNREADABLE, None
        try:
            data = await downloads.download(self.call.endpoint, made.url) if made.url else made.data
        except Problem as problem:
            reason = problem.words
        except (httpx2.HTTPError, httpx2.InvalidURL, OSError, ValueError):
            reason = BROKEN_OFF
        else:
            with suppress(Problem):
                asset = await self._once_there_is_room(intake.take_in, "", data)
        if asset and asset.kind == self.call.request.kind:
            findings = await asyncio.to_thread(inspection.findings, self.call.request, asset, data)
            await self._record(jobs.deliver, asset, made.usage, findings)
            if self.call.request.price:
                await asyncio.to_thread(storage.delete, self._answer_key)
        elif not made.url:
            await self._record(jobs.lost, reason)
        elif tries < DOWNLOAD_TRIES:
            await self._record(jobs.set_back, reason)
            return self._backoff()
        else:
            await self._record(jobs.undelivered, reason, made.usage)
        return None

    async def _once_there_is_room(self, store: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """The result may be nowhere but in this process, so it waits for as long as that takes."""
        tries = 0
        while True:
            try:
                return await asyncio.to_thread(store, *args, **kwargs)
            except OSError as error:
                log.error("A result is waiting to be stored", extra={"job": self.job.id, "cause": cause_of(error)})
            with suppress(OperationalError):
                await database.write(self.job.owner_id, jobs.held_up, self.job.id, NO_ROOM)
            await asyncio.sleep(_pause(tries))
            tries += 1

    def _backoff(self) -> float:
        return _pause(self.job.setbacks)

    async def _record(self, change: Callable[Concatenate[Db, str, P], Any], *args: P.args, **kwargs: P.kwargs) -> None:
        def record(db: Db) -> None:
            job = db.require(Job, self.job.id)
            given_up = job.state == "unknown" and self.errand.action != "unknown"
            change(db, job.id, *args, **kwargs)
            # We were taken for dead, and whoever took over has stopped following it.
            if given_up and job.state in AT_WORK:
                jobs.enqueue(db, job)

        # What a provider has said may be known nowhere else, so it outlasts a lost connection and a full disk.
        tries = 0
        while True:
            try:
                # The answer to a paid request cannot be asked for again, so it waits for nothing.
                async with nullcontext() if self.errand.action == "send" else precedence.in_turn():
                    return await database.write(self.job.owner_id, record)
            except OperationalError as error:
                if tries >= len(BACKOFF_SECONDS) and not is_disk_full(error):
                    raise
                log.error("A job's news is waiting to be saved", extra={"job": self.job.id, "cause": cause_of(error)})
            await asyncio.sleep(_pause(tries))
            tries += 1


def _pause(setbacks: int) -> float:
    return BACKOFF_SECONDS[min(setbacks, len(BACKOFF_SECONDS) - 1)]
