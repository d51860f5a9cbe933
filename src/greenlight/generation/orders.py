"""The rows of an order: a quote, its items, and the one job that each approved item becomes."""

from collections.abc import Collection
from datetime import datetime
from typing import Literal

from sqlalchemy import ForeignKey, String, UniqueConstraint, select
from sqlalchemy.orm import Mapped, mapped_column, relationship

from greenlight.canvas.nodes import Node, Take
from greenlight.core.database import Db
from greenlight.core.tables import Moment, OnCanvas, Owned, Typed
from greenlight.core.wording import Words
from greenlight.generation.requests import Request

JobState = Literal["queued", "submitting", "succeeded", "failed", "cancelled", "unknown"]
AT_WORK: tuple[JobState, ...] = ("queued", "submitting")


class Quote(OnCanvas):
    __tablename__ = "quotes"

    expires_at: Mapped[datetime] = mapped_column(Moment)

    items: Mapped[list["Item"]] = relationship(order_by="Item.position", lazy="selectin")

    @property
    def jobs(self) -> list["Job"]:
        return [item.job for item in self.items if item.job]


class Item(Owned):
    __tablename__ = "quote_items"

    quote_id: Mapped[str] = mapped_column(ForeignKey("quotes.id"), index=True)
    position: Mapped[int]
    node_id: Mapped[str] = mapped_column(ForeignKey("nodes.id"))
    title: Mapped[str]
    request: Mapped[Request] = mapped_column(Typed(Request))
    # Which of its node's jobs this would be.
    attempt: Mapped[int]

    node: Mapped[Node] = relationship()
    job: Mapped["Job | None"] = relationship(back_populates="item", lazy="joined")


class Job(OnCanvas):
    __tablename__ = "jobs"
    # Two quotes for the same work, as in two tabs, cannot both be bought.
    __table_args__ = (UniqueConstraint("node_id", "attempt"),)

    item_id: Mapped[str] = mapped_column(ForeignKey("quote_items.id"), unique=True)
    node_id: Mapped[str] = mapped_column(ForeignKey("nodes.id"))
    attempt: Mapped[int]
    state: Mapped[JobState] = mapped_column(String, default="queued")
    problem: Mapped[Words | None] = mapped_column(Typed(Words))
    # The node at approval: what the take is made from, and the version of the user's choice of take.
    basis: Mapped[str]
    choice_version: Mapped[str | None]

    item: Mapped[Item] = relationship(back_populates="job", lazy="joined")

    @property
    def take(self) -> Take | None:
        return next((take for take in self.item.node.takes if take.job_id == self.id), None)

    def subjects(self) -> list[str]:
        return [self.node_id, self.item.quote_id]


def latest_jobs(db: Db, node_ids: Collection[str]) -> dict[str, Job]:
    return {job.node_id: job for job in db.all(select(Job).where(Job.node_id.in_(node_ids)).order_by(Job.attempt))}
