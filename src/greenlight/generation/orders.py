"""The rows of an order: a quote, its items, and the one job that each approved item becomes."""

from collections import defaultdict
from collections.abc import Collection, Set
from datetime import datetime
from typing import Literal

from sqlalchemy import ForeignKey, String, UniqueConstraint, select
from sqlalchemy.orm import Mapped, mapped_column, relationship

from greenlight.canvas.nodes import Node, Take
from greenlight.core.tables import Moment, OnCanvas, Record, Typed
from greenlight.core.transaction import Db
from greenlight.core.wording import Words
from greenlight.generation.requests import Request

JobState = Literal[
    "queued", "submitting", "running", "fetching", "succeeded", "failed", "cancelled", "undelivered", "unknown"
]
AT_WORK: tuple[JobState, ...] = ("queued", "submitting", "running", "fetching")
NEEDS_A_PERSON: tuple[JobState, ...] = ("undelivered", "unknown")
UNSETTLED = (*AT_WORK, *NEEDS_A_PERSON)
# The run of a job that came from a backup, which holds no queue.
OFF_QUEUE = 0


class Quote(Record, OnCanvas):
    __tablename__ = "quotes"

    expires_at: Mapped[datetime] = mapped_column(Moment)
    # For the statement. Null for what was ordered by hand.
    task_id: Mapped[str | None]
    # Its jobs that have not been sent wait.
    paused: Mapped[bool] = mapped_column(default=False)

    items: Mapped[list["Item"]] = relationship(order_by="Item.position", back_populates="quote")

    @property
    def jobs(self) -> list["Job"]:
        return [item.job for item in self.items if item.job]

    @property
    def is_running(self) -> bool:
        return any(job.state in AT_WORK for job in self.jobs)


class Item(Record):
    __tablename__ = "quote_items"

    quote_id: Mapped[str] = mapped_column(ForeignKey("quotes.id"), index=True)
    position: Mapped[int]
    node_id: Mapped[str] = mapped_column(ForeignKey("nodes.id"))
    title: Mapped[str]
    request: Mapped[Request] = mapped_column(Typed(Request))
    # Which of its node's jobs this would be.
    attempt: Mapped[int]

    node: Mapped[Node] = relationship()
    quote: Mapped[Quote] = relationship(back_populates="items")
    job: Mapped["Job | None"] = relationship(back_populates="item")


class Job(Record, OnCanvas):
    __tablename__ = "jobs"
    # Two quotes for the same work, as in two tabs, cannot both be bought.
    __table_args__ = (UniqueConstraint("node_id", "attempt"),)

    item_id: Mapped[str] = mapped_column(ForeignKey("quote_items.id"), unique=True)
    node_id: Mapped[str] = mapped_column(ForeignKey("nodes.id"))
    attempt: Mapped[int]
    # The node at approval: what the take is made from, and the version of the user's choice of take.
    basis: Mapped[str]
    choice_version: Mapped[str | None]

    state: Mapped[JobState] = mapped_column(String, default="queued", index=True)
    problem: Mapped[Words | None] = mapped_column(Typed(Words))
    # Counts the times that it was put on a queue. Only the latest run acts.
    run: Mapped[int] = mapped_column(default=0)
    # Setbacks in a row in its present state.
    setbacks: Mapped[int] = mapped_column(default=0)
    # The provider's id. While the state is unknown, it is only a look-up's guess.
    remote_id: Mapped[str | None]
    overdue: Mapped[bool] = mapped_column(default=False)
    progress: Mapped[float | None]
    cancel_wanted: Mapped[bool] = mapped_column(default=False)
    sent_at: Mapped[datetime | None] = mapped_column(Moment)
    ended_at: Mapped[datetime | None] = mapped_column(Moment)

    item: Mapped[Item] = relationship(back_populates="job")
    take: Mapped[Take | None] = relationship(primaryjoin="foreign(Take.job_id) == Job.id")

    def subjects(self, changed: Set[str]) -> list[str]:
        return [self.id, self.node_id, self.item.quote_id]


def jobs_by_node(db: Db, node_ids: Collection[str]) -> defaultdict[str, list[Job]]:
    found = defaultdict(list)
    for job in db.rows(lambda ids: select(Job).where(Job.node_id.in_(ids)).order_by(Job.attempt), list(node_ids)):
        found[job.node_id].append(job)
    return found


def states_by_node(db: Db, node_ids: list[str]) -> defaultdict[str, list[JobState]]:
    found = defaultdict(list)
    for node_id, state in db.ask(lambda ids: select(Job.node_id, Job.state).where(Job.node_id.in_(ids)), node_ids):
        found[node_id].append(state)
    return found


def unsettled(db: Db, canvas_id: str) -> list[JobState]:
    return db.column(lambda id: select(Job.state).where(Job.canvas_id == id, Job.state.in_(UNSETTLED)), canvas_id)


def foremost(jobs: list[Job]) -> Job | None:
    """Of one node's jobs, the one that its state is read from. Among candidates, a success outranks a failure."""
    latest = [job for job in jobs if job.state in (*AT_WORK, "unknown") or job.item.quote_id == jobs[-1].item.quote_id]
    return max(
        latest, key=lambda job: (job.state in AT_WORK, job.state in UNSETTLED, job.state == "succeeded"), default=None
    )
