"""The brief: what is known about a task, each value with its source and certainty. Revisions are only added."""

from typing import Literal

from pydantic import BaseModel
from sqlalchemy import ForeignKey, String, UniqueConstraint, select
from sqlalchemy.orm import Mapped, mapped_column, relationship

from greenlight.canvas import batches
from greenlight.canvas.nodes import Edge, Node
from greenlight.canvas.operations import Fields, Update
from greenlight.canvas.recipes import FACTS, Specs, ratios_in
from greenlight.core.errors import Conflict, Problem
from greenlight.core.ids import new_id
from greenlight.core.tables import Typed
from greenlight.core.transaction import Db
from greenlight.creation import prices
from greenlight.creation.conversations import InConversation, Task

Certainty = Literal["suggested", "stated", "confirmed", "delegated"]

# The program can act on these. Any other key is the model's or the user's own.
STANDARD = ("goal", "count", "ratio", "duration", "assets")
DELIVERABLE = ("goal", "count", "assets")
MOST_FIELDS = 60


class Source(BaseModel):
    kind: Literal["message", "file", "node", "card", "edit", "agent"]
    message_id: str | None = None
    asset_id: str | None = None
    node_id: str | None = None
    name: str = ""
    quote: str = ""


class Entry(BaseModel, from_attributes=True):
    """A field as it is shown, and as a proposal lists it."""

    id: str
    replaces_id: str | None
    key: str
    label: str
    value: str
    is_standard: bool
    fact: bool
    certainty: Certainty
    source: Source
    # What the user had given before, where this value contradicts it.
    was: str | None


class BriefField(InConversation):
    __tablename__ = "brief_fields"
    __table_args__ = (UniqueConstraint("task_id", "key", "revision"),)

    task_id: Mapped[str] = mapped_column(ForeignKey("tasks.id"))
    key: Mapped[str]
    revision: Mapped[int]
    replaces_id: Mapped[str | None]
    is_standard: Mapped[bool]
    label: Mapped[str]
    # Empty once removed, and while the agent has yet to choose what was left to it.
    written: Mapped[str] = mapped_column("value")
    # The fact on the canvas that holds its value from then on.
    node_id: Mapped[str | None]
    fact: Mapped[bool]
    certainty: Mapped[Certainty] = mapped_column(String)
    source: Mapped[Source] = mapped_column(Typed(Source))
    was: Mapped[str | None]

    node: Mapped[Node | None] = relationship(primaryjoin="foreign(BriefField.node_id) == Node.id", viewonly=True)

    @property
    def value(self) -> str:
        return self.node.text if self.node_id and self.node and not self.node.deleted else self.written

    @property
    def is_set(self) -> bool:
        return bool(self.value) or self.certainty == "delegated"

    @property
    def names(self) -> list[str]:
        """Where it may say what a price is for."""
        return [self.label, self.source.quote]

    @property
    def is_typed_answer(self) -> bool:
        """All that the user typed on a card, which may say more than the value that was asked for."""
        return self.source.kind == "card" and bool(self.source.quote) and self.value.endswith(self.source.quote)


def latest(db: Db, task: Task) -> dict[str, BriefField]:
    """Removed fields too, in the order in which they first came."""
    found = db.rows(
        lambda id: (
            select(BriefField).where(BriefField.task_id == id).order_by(BriefField.revision, BriefField.created_at)
        ),
        task.id,
    )
    return {field.key: field for field in found}


def current(db: Db, task: Task) -> dict[str, BriefField]:
    return {key: field for key, field in latest(db, task).items() if field.is_set}


def entries(db: Db, task: Task) -> list[Entry]:
    return [Entry.model_validate(field) for field in current(db, task).values()]


def write(
    db: Db, task: Task, key: str, label: str, value: str, certainty: Certainty, source: Source, *, fact: bool = False
) -> None:
    fields = latest(db, task)
    old = fields.get(key)
    if not (old and old.is_set) and sum(field.is_set for field in fields.values()) >= MOST_FIELDS:
        raise Problem(f"A brief holds at most {MOST_FIELDS} fields.", f"需求最多只能有 {MOST_FIELDS} 项。")
    field = BriefField(task_id=task.id, key=key, written=value, certainty=certainty, source=source)
    field.canvas_id, field.conversation_id, field.is_standard = task.canvas_id, task.conversation_id, key in STANDARD
    field.revision, field.replaces_id = (old.revision + 1, old.id) if old else (1, None)
    field.label, field.fact = label or (old.label if old else key), fact or key in FACTS or bool(old and old.fact)
    if old and certainty == "stated" and old.certainty in ("stated", "confirmed") and old.value != value:
        field.was = old.value or None
    field.node_id = old.node_id if old and old.value == value else None
    db.insert(field)


def edit(db: Db, task: Task, key: str, label: str, value: str, base: str | None) -> None:
    """By the user, who saw the revision `base`. An empty value removes the field."""
    old = current(db, task).get(key)
    if old and (old.value, old.certainty) == (value, "confirmed"):
        return
    if (old.id if old else None) != base:
        raise Conflict("That has been changed in the meantime.", "这一项在此期间已被修改。")
    if value and old and (fact := old.node) and not fact.deleted:
        change = Update.of(fact, Fields(text=value))
        batches.apply(db, task.canvas_id, new_id(), [change])
    write(db, task, key, label, value, "confirmed", Source(kind="edit"))


def tie_to_facts(db: Db, task: Task) -> None:
    for field in current(db, task).values():
        if field.key in FACTS and not field.node_id:
            facts = (
                select(Node.id, Node.title, Node.text)
                .join(Edge, Edge.source_id == Node.id)
                .where(Edge.role == field.key, ~Node.deleted)
            )
            here = db.execute(facts.where(Node.canvas_id == task.canvas_id).distinct()).all()
            alike = [each for each in here if prices.are_same(each.text, field.value)]
            named = [each for each in alike if prices.is_named(each.title.partition(" · ")[2], field.names)]
            found = named or [each for each in alike if each.text == field.value] or alike
            field.node_id = found[0].id if len(found) == 1 else None


def confirm(db: Db, task: Task, listed: list[Entry]) -> None:
    """By approving a proposal that listed these very revisions."""
    shown = {entry.id for entry in listed}
    for field in current(db, task).values():
        if field.id in shown and field.certainty in ("suggested", "stated"):
            write(db, task, field.key, field.label, field.value, "confirmed", field.source)


def default_specs(db: Db, task: Task) -> Specs:
    """For a new node that names no ratio, where the brief names exactly one."""
    field = current(db, task).get("ratio")
    ratios = ratios_in(field.value) if field else []
    return Specs(ratio=ratios[0]) if len(ratios) == 1 else Specs()
