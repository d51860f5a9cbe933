"""What a task stops at. A card is a row that keeps what it showed; a conversation has at most one open."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field
from sqlalchemy import ForeignKey, Index, String, select, text
from sqlalchemy.orm import Mapped, mapped_column, relationship

from greenlight.core.database import Db
from greenlight.core.tables import Typed
from greenlight.creation import conversations
from greenlight.creation.conversations import InConversation, Task
from greenlight.creation.messages import Shown
from greenlight.creation.questions import Answer, Questions
from greenlight.creation.work import Effect, Work
from greenlight.generation.orders import Quote

# `automatic` needed no decision: it lay inside the approved scope, and cost nothing.
CardState = Literal["open", "answered", "approved", "automatic", "changes_requested", "declined", "superseded"]
CARRIED_OUT: tuple[CardState, ...] = ("approved", "automatic")


class Proposal(BaseModel):
    kind: Literal["proposal"] = "proposal"
    version: int
    title: str
    content: str
    work: Work
    effects: list[Effect]
    generate_step: str | None


class Edits(BaseModel):
    """A batch: to be confirmed if it lies outside the scope, and otherwise its receipt."""

    kind: Literal["batch"] = "batch"
    summary: str
    work: Work
    effects: list[Effect]


class Order(BaseModel):
    kind: Literal["quote"] = "quote"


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
    answers: Mapped[dict[str, Answer] | None] = mapped_column(Typed(dict[str, Answer]))
    quote_id: Mapped[str | None] = mapped_column(ForeignKey("quotes.id"), unique=True)
    # Set while its jobs' outcome has yet to reach the model.
    awaited: Mapped[bool] = mapped_column(default=False)

    task: Mapped[Task] = relationship()
    quote: Mapped[Quote | None] = relationship(lazy="selectin")


def open_card(db: Db, conversation_id: str) -> Card | None:
    return db.scalar(select(Card).where(Card.conversation_id == conversation_id, Card.state == "open"))


def of_task(db: Db, task: Task) -> list[Card]:
    return db.all(select(Card).where(Card.task_id == task.id).order_by(Card.created_at))


def show(
    db: Db, task: Task, content: Content, step: str | None, *, state: CardState = "open", quote: Quote | None = None
) -> Card:
    if state == "open" and (earlier := open_card(db, task.conversation_id)):
        earlier.state = "superseded"
        db.flush()
    card = Card(task=task, state=state, step=step, content=content, quote=quote)
    card.canvas_id, card.conversation_id = task.canvas_id, task.conversation_id
    conversations.append(db, task, Shown(card_id=db.insert(card).id), card.id)
    return card
