"""The changes of a job's state. Each commits with its ledger entry, and is harmless when it runs twice."""

from dataclasses import dataclass

from greenlight.accounts import connections
from greenlight.accounts.connections import Endpoint
from greenlight.assets.intake import Asset
from greenlight.canvas.nodes import Take
from greenlight.core.database import Db
from greenlight.core.errors import Conflict, Problem
from greenlight.core.ids import new_id
from greenlight.core.money import Money
from greenlight.core.wording import Words
from greenlight.generation.orders import AT_WORK, Job, JobState
from greenlight.generation.pricing import Tokens
from greenlight.generation.requests import Request, resolve
from greenlight.ledger import entries


@dataclass(frozen=True)
class Parcel:
    request: Request
    references: list[Asset]
    endpoint: Endpoint | None


def claim(db: Db, job_id: str) -> Parcel | None:
    """The one way to `submitting`, with a last look at the inputs. Only a caller that gets a parcel may send."""
    job = db.require(Job, job_id)
    request = job.item.request
    # A render that was cut off cost nothing, so it may start again.
    if job.state not in (("queued",) if request.price else AT_WORK):
        return None
    try:
        if resolve(db, job.item.node) != request:
            raise Conflict(
                "Its recipe, an input or the price changed before it was sent.", "发送前配方、输入或价格已变动。"
            )
        connection = connections.find(db, request.provider)
        endpoint = connection.endpoint() if connection else None
    except Problem as problem:
        _close(db, job, "cancelled", problem.words, charge=None)
        return None
    job.state, job.problem = "submitting", None
    return Parcel(request, [db.require(Asset, each.asset_id) for each in request.references], endpoint)


def stop(db: Db, job_id: str, state: JobState, reason: Words) -> None:
    """Ends a submit that brought no result. `queued` and `unknown` keep the hold."""
    job = db.require(Job, job_id)
    if job.state != "submitting":
        return
    if state == "queued" or (state == "unknown" and job.item.request.price):
        job.state, job.problem = state, reason
    else:
        _close(db, job, "failed", reason, charge=None)


def deliver(db: Db, job_id: str, asset: Asset, usage: Tokens | None) -> None:
    """The result always becomes a take, whatever has happened to its node, but never displaces a newer choice."""
    job = db.require(Job, job_id)
    if job.state not in ("submitting", "unknown"):
        return
    request, node = job.item.request, job.item.node
    asset.name = f"{job.item.title}.{asset.media_type.removeprefix('image/')}"
    take = Take(id=new_id(), asset=db.insert(asset), job_id=job.id, basis=job.basis)
    node.add_take(take, choose=node.versions.get("take_id") == job.choice_version)
    _close(db, job, "succeeded", None, charge=request.tariff.cost(usage) if request.tariff and usage else request.price)


def decide_unknown(db: Db, job_id: str, *, charged: bool) -> Job:
    """The user has looked at the provider's bill."""
    job = db.require(Job, job_id)
    if job.state == "unknown":
        _close(db, job, "failed", job.problem, charge=job.item.request.price if charged else None)
    return job


def _close(db: Db, job: Job, state: JobState, reason: Words | None, *, charge: Money | None) -> None:
    job.state, job.problem = state, reason
    if held := job.item.request.price:
        entries.record(db, "settle" if charge else "release", charge or held, canvas_id=job.canvas_id, job_id=job.id)
