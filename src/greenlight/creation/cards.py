"""What a task stops at. A card is a row that keeps what it showed; a conversation has at most one open."""

from collections.abc import Set
from typing import Annotated, Literal

from pydantic import BaseModel, Field
from sqlalchemy import ForeignKey, Index, String, select, text
from sqlalchemy.orm import Mapped, mapped_column, relationship

from greenlight.canvas.operations import Create
from greenlight.core.tables import Typed
from greenlight.core.transaction import Db
from greenlight.creation import conversations
from greenlight.creation.brief import Entry
from greenlight.creation.conversations import InConversation, Task
from greenlight.creation.messages import Shown
from greenlight.creation.questions import Given, Questions
from greenlight.creation.work import Rehearsal, Work
from greenlight.generation.orders import Quote

# `automatic` needed no decision: it lay inside the approved scope, and cost nothing.
CardState = Literal["open", "answered", "approved", "automatic", "changes_requested", "declined", "superseded"]
CARRIED_OUT: tuple[CardState, ...] = ("approved", "automatic")


class Difference(BaseModel):
    """From an earlier version: nodes by title, and lines of the content."""

    version: int
    added: list[str]
    removed: list[str]
    changed: list[str]
    lines_removed: list[str]
    lines_added: list[str]


class Proposal(Rehearsal):
    kind: Literal["proposal"] = "proposal"
    version: int
    title: str
    content: str
    gaps: list[str]
    keeps: list[str]
    my_choices: list[str]
    brief: list[Entry]
    work: Work
    later: list[Create]
    # Node id to what the model calls it.
    names: dict[str, str]
    generate_step: str | None
    difference: Difference | None

    def contradicts(self, key: str, value: str) -> bool:
        return any(entry.key == key and entry.value not in ("", value) for entry in self.brief)


class Edits(Rehearsal):
    """A batch: to be confirmed if it lies outside the scope, and otherwise its receipt."""

    kind: Literal["batch"] = "batch"
    summary: str
    # Of the proposal that had been approved last.
    proposal_version: int | None = None
    # What that proposal said must not change, where only this keeps the batch from being done at once.
    keeps: list[str] = Field(default_factory=list)
    work: Work


class Order(BaseModel):
    kind: Literal["quote"] = "quote"
    # Ids of nodes that were wanted too, and wait for these results.
    later: list[str] = []


Content = Annotated[Questions | Proposal | Edits | Order, Field(discriminator="kind")]
_OPEN = text("state = 'open'")


class Card(InConversation):
    __tablename__ = "cards"
    __table_args__ = (
        Index("one_open_card", "conversation_id", unique=True, sqlite_where=_OPEN, postgresql_where=_OPEN),
    )

    task_id: Mapped[str] = mapped_column(ForeignKey("tasks.id"), index=True)
    state: Mapped[CardState] = mapped_column(String)
    # The key of the plan step that it serves.
    step: Mapped[str | None]
    content: Mapped[Content] = mapped_column(Typed(Content))
    answers: Mapped[dict[str, Given]] = mapped_column(Typed(dict[str, Given]), default=dict)
    quote_id: Mapped[str | None] = mapped_column(ForeignKey("quotes.id"), unique=True)
    # Set while its jobs' outcome has yet to reach the model.
    awaited: Mapped[bool] = mapped_column(default=False)

    task: Mapped[Task] = relationship()
    quote: Mapped[Quote | None] = relationship()

    def subjects(self, changed: Set[str]) -> list[str]:
        """It looks no different for having been reported to the model."""
        return [self.conversation_id] if changed == {"awaited"} else super().subjects(changed)


def open_card(db: Db, conversation_id: str) -> Card | None:
    return db.row(lambda id: select(Card).where(Card.conversation_id == id, Card.state == "open"), conversation_id)


def of_task(db: Db, task: Task) -> list[Card]:
    return db.rows(lambda id: select(Card).where(Card.task_id == id).order_by(Card.created_at), task.id)


def supersede(db: Db, conversation_id: str) -> None:
    if card := open_card(db, conversation_id):
        card.state = "superseded"


def show(
    db: Db, task: Task, content: Content, step: str | None, *, state: CardState = "open", quote: Quote | None = None
) -> Card:
    if state == "open":
        supersede(db, task.conversation_id)
    card = Card(task_id=task.id, state=state, step=step, content=content, quote_id=quote.id if quote else None)
    card.canvas_id, card.conversation_id = task.canvas_id, task.conversation_id
    card = db.insert(card)
    conversations.append(db, task, Shown(), card.id)
    return card
