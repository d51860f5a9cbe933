"""The changes of a job's state. Each commits with its ledger entry, and is harmless when it comes twice or late."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Literal

from sqlalchemy import select

from greenlight.accounts import users
from greenlight.accounts.endpoints import Endpoint
from greenlight.assets.intake import Asset, suffix_for
from greenlight.canvas.nodes import Node, Take
from greenlight.core.errors import Conflict, Problem
from greenlight.core.ids import new_id
from greenlight.core.money import Money
from greenlight.core.tables import now
from greenlight.core.transaction import Db
from greenlight.core.wording import Words
from greenlight.generation.connections import Connection
from greenlight.generation.orders import AT_WORK, UNSETTLED, Job, JobState
from greenlight.generation.pricing import Usage
from greenlight.generation.providers.interface import Accepted, Call, providers
from greenlight.generation.queue import OVERDUE, queue
from greenlight.generation.resolving import resolve
from greenlight.ledger import entries

CANCELLED = Words(en="Cancelled.", zh="已取消。")


@dataclass(frozen=True)
class Errand:
    """What a worker may do next for a job. Only `send` lets it make the paid request."""

    action: Literal["send"] | JobState
    call: Call
    job: Job
    references: list[Asset] = field(default_factory=list)


def enqueue(db: Db, job: Job) -> None:
    """Any earlier run ends at its next step."""
    job.run, job.setbacks = job.run + 1, 0
    queue.add(db, queue_name(job), job.id, job.run)


def queue_name(job: Job) -> str:
    return OVERDUE if job.overdue else job.item.request.provider


def claim(db: Db, job_id: str, run: int) -> Errand | None:
    """The one way to `submitting`, with a last look at the inputs."""
    job = db.find(Job, job_id)
    # One that has ended may have gone with the trash.
    if not job or job.run != run or job.state not in (*AT_WORK, "unknown"):
        return None
    request = job.item.request
    # A render that was cut off cost nothing, so it may start again.
    if job.state != "queued" and request.price:
        endpoint = Endpoint(request.address or "", "").as_known_to(users.current(db), request.model)
        # Without a readable key it goes on asking, and so becomes overdue, where a person can end it.
        with suppress(Problem):
            endpoint = _endpoint(db, job)
        sent_at = job.sent_at or job.created_at
        others = select(Job.remote_id).where(Job.id != job.id, Job.sent_at > sent_at - timedelta(hours=1))
        taken = db.all(others) if job.state == "unknown" else []
        return Errand(job.state, Call(job.id, request, endpoint, sent_at, taken), job)
    if job.item.quote.paused and job.state == "queued":
        return None
    try:
        if not resolve(db, job.item.node).is_same_as(request):
            raise Conflict(
                "Its settings, an input or the price changed before it was sent.", "发送前生成设置、输入或价格已变动。"
            )
        endpoint = _endpoint(db, job)
    except Problem as problem:
        close(db, job, "cancelled", problem.words)
        return None
    job.state, job.sent_at = "submitting", now()
    references = [db.require(Asset, each.asset_id) for each in request.references]
    return Errand("send", Call(job.id, request, endpoint, job.sent_at), job, references)


def _endpoint(db: Db, job: Job) -> Endpoint:
    request = job.item.request
    connection = db.plain.find(Connection, request.connection or "")
    # If the connection has moved, its new key must not go to the old address.
    same = connection and connection.base_url == request.address
    endpoint = connection.endpoint() if connection and same else Endpoint(request.address or "", "")
    return endpoint.as_known_to(users.current(db), request.model)


def not_sent(db: Db, job_id: str, reason: Words, *, give_up: bool) -> None:
    job = db.require(Job, job_id)
    if job.state not in ("submitting", "unknown"):
        return
    if job.cancel_wanted or give_up:
        close(db, job, "cancelled" if job.cancel_wanted else "failed", CANCELLED if job.cancel_wanted else reason)
    else:
        job.state, job.problem, job.setbacks, job.ended_at = "queued", reason, job.setbacks + 1, None


def refused(db: Db, job_id: str, reason: Words, *, bars_the_rest: bool = False) -> None:
    job = db.require(Job, job_id)
    if job.state in ("submitting", "running", "unknown"):
        close(db, job, "cancelled" if job.cancel_wanted else "failed", reason)
    for other in db.all(select(Job).where(Job.state == "queued")) if bars_the_rest else []:
        if other.item.request.connection == job.item.request.connection:
            close(db, other, "failed", reason)


def lost(db: Db, job_id: str, reason: Words) -> None:
    """Nobody knows whether it was charged, so its money stays held."""
    job = db.require(Job, job_id)
    if job.state in ("submitting", "running", "fetching"):
        if job.item.request.price:
            _move(job, "unknown", reason)
        else:
            close(db, job, "failed", reason)


def accepted(db: Db, job_id: str, found: Accepted) -> None:
    job = db.require(Job, job_id)
    if job.state in ("submitting", "unknown"):
        job.remote_id = found.remote_id
        if found.exact:
            _move(job, "running")


def set_back(db: Db, job_id: str, reason: Words | None = None) -> None:
    job = db.require(Job, job_id)
    if job.state in UNSETTLED:
        job.setbacks, job.problem = job.setbacks + 1, reason or job.problem


def held_up(db: Db, job_id: str, reason: Words) -> None:
    """By a fault of ours, which uses up none of its tries."""
    job = db.require(Job, job_id)
    if job.state in AT_WORK:
        job.problem = reason


def still_running(db: Db, job_id: str, *, overdue: bool) -> None:
    job = db.require(Job, job_id)
    if job.state == "running":
        job.setbacks, job.problem = 0, None
        if overdue and not job.overdue:
            # It gives up its place at the provider, and is watched from another queue.
            job.overdue = True
            enqueue(db, job)


def progressed(db: Db, job_id: str, share: float) -> bool:
    """False once it is no longer wanted."""
    job = db.require(Job, job_id)
    job.progress = share
    return job.state == "submitting" and not job.cancel_wanted


def answered(db: Db, job_id: str) -> None:
    """The provider's answer is in storage."""
    job = db.require(Job, job_id)
    if job.state in ("submitting", "running", "unknown"):
        _move(job, "fetching")


def undelivered(db: Db, job_id: str, reason: Words, usage: Usage | None) -> None:
    job = db.require(Job, job_id)
    if job.state == "fetching":
        close(db, job, "undelivered", reason, charge=_charge(job, usage))


def deliver(db: Db, job_id: str, asset: Asset, usage: Usage | None, findings: list[Words]) -> None:
    """The result always becomes a take, whatever has happened to its node, but never displaces a newer choice."""
    job = db.require(Job, job_id)
    if job.take:
        return
    node, paid = db.require(Node, job.node_id), job.item.request.price is not None
    asset.name = f"{job.item.title}.{suffix_for(asset.media_type)}"
    sources = [db.require(Asset, each.asset_id) for each in job.item.request.references]
    asset.generated = paid or any(each.generated for each in sources)
    # A cut always has a sound track, but only what it is made from can put anything on it.
    if job.item.request.timeline:
        asset.has_sound = any(each.has_sound for each in sources)
    take = Take(id=new_id(), job_id=job.id, asset=asset, basis=job.basis, paid=paid, findings=findings)
    node.add_take(take, choose=node.versions.get("take_id") == job.choice_version)
    close(db, job, "succeeded", None, charge=_charge(job, usage))


def close(db: Db, job: Job, state: JobState, reason: Words | None, *, charge: Money | None = None) -> None:
    _move(job, state, reason)
    if job.item.request.price:
        entries.close(db, job.id, charge)


def _move(job: Job, state: JobState, reason: Words | None = None) -> None:
    job.state, job.problem, job.setbacks = state, reason, 0
    job.overdue, job.ended_at = False, None if state in AT_WORK else now()


def _charge(job: Job, usage: Usage | None) -> Money | None:
    request = job.item.request
    if request.tariff and request.is_estimate and usage:
        # Figures that make no sum of money are no reason to lose the result.
        with suppress(ValueError):
            expected = providers()[request.provider].expected_usage(request)
            return request.tariff.cost(expected | usage)
    return request.price
