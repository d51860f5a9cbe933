"""What a person can do about a job. None of it sends a paid request."""

from collections.abc import Iterable
from typing import Literal

from greenlight.accounts import users
from greenlight.core.errors import Forbidden
from greenlight.core.transaction import Db
from greenlight.generation import jobs
from greenlight.generation.orders import Job, Quote
from greenlight.generation.providers.interface import Accepted, providers

Control = Literal["cancel", "check", "adopt", "charged", "not_charged", "give_up"]


def available(db: Db, job: Job) -> list[Control]:
    """A member could get any result free by saying that it was not charged, so that is for admins to say."""
    return [control for control in _possible(job) if control != "not_charged" or users.current(db).is_admin]


def _possible(job: Job) -> list[Control]:
    provider = providers()[job.item.request.provider]
    offered: dict[Control, bool] = {
        "cancel": job.state in ("queued", "submitting", "running") and not job.cancel_wanted,
        # Asks the provider now, looks the request up, or downloads again.
        "check": job.overdue or job.state == "undelivered" or (job.state == "unknown" and provider.can_look_up),
        "give_up": job.state == "undelivered",
        "adopt": job.state == "unknown" and job.remote_id is not None,
        "charged": job.overdue or job.state == "unknown",
        "not_charged": job.overdue or job.state == "unknown",
    }
    return [control for control, possible in offered.items() if possible]


def use(db: Db, job: Job, control: Control, *, by_admin: bool = False) -> None:
    """A control that no longer applies, as on a second click, does nothing."""
    if control not in _possible(job):
        return
    if not by_admin and control not in available(db, job):
        admins = users.whom_to_ask(db)
        raise Forbidden(
            f"Only an admin can see the provider's bill. Ask {admins.en} to settle this job.",
            f"只有管理员能核对服务商的账单，请{admins.zh}来处理这项任务。",
        )
    if control in ("charged", "not_charged", "give_up"):
        jobs.close(db, job, "failed", job.problem, charge=job.item.request.price if control == "charged" else None)
        return
    if control == "cancel":
        job.cancel_wanted = True
        if job.state == "queued":
            jobs.close(db, job, "cancelled", jobs.CANCELLED)
        if not job.overdue:
            return  # The worker that has it sees the wish at its next poll.
    elif control == "adopt" and job.remote_id:
        jobs.accepted(db, job.id, Accepted(job.remote_id))
    elif job.state == "undelivered":
        job.state, job.ended_at = "fetching", None
    jobs.enqueue(db, job)


def pause(db: Db, quotes: Iterable[Quote], *, paused: bool) -> None:
    for quote in quotes:
        if quote.paused and not paused:
            for job in quote.jobs:
                if job.state == "queued":
                    jobs.enqueue(db, job)
        quote.paused = paused
