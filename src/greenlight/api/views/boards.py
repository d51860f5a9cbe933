"""A canvas as a whole, and what has changed on it since a numbered event."""

from datetime import datetime
from typing import Any, Literal

from pydantic import Field
from sqlalchemy import or_, select

from greenlight.api.views.conversations import ConversationView, MessageView, conversation_view, message_views
from greenlight.api.views.nodes import NodeView, View, node_views
from greenlight.api.views.orders import RunView, run_view
from greenlight.canvas import graph, sheets
from greenlight.canvas.nodes import SURFACE, Canvas
from greenlight.core import events
from greenlight.core.database import Db
from greenlight.core.money import Money
from greenlight.creation.cards import Card
from greenlight.creation.conversations import Conversation, Message
from greenlight.generation import orders
from greenlight.ledger import entries
from greenlight.ledger.entries import Entry

# A client that is far behind catches up in parts, as a database limits the ids in one query.
SUBJECTS_AT_ONCE = 2000


class CanvasView(View):
    id: str
    name: str = Field(description="Empty until the user, or their first message, names it.")
    created_at: datetime
    trashed: bool


class CanvasTile(CanvasView):
    changed_at: datetime
    cover_asset_ids: list[str]


class BoardView(View):
    event_number: int
    canvas: CanvasView
    spent: list[Money]
    held: list[Money]
    jobs_at_work: int
    jobs_needing_you: int
    run: RunView | None
    nodes: list[NodeView]
    conversations: list[ConversationView]


class BoardChange(BoardView):
    """The present state of whatever changed. Its lists add to, or replace by id, what the client has."""

    type: Literal["change"]
    removed_node_ids: list[str]
    messages: list[MessageView]


class TypedText(View):
    """More of a reply that is being written. The finished message has the same id."""

    type: Literal["typing"]
    id: str
    conversation_id: str
    starts: bool = Field(description="This is the text from its beginning, as after a reconnect.")
    text: str


def board_view(db: Db, canvas_id: str) -> BoardView:
    canvas = db.require(Canvas, canvas_id)
    present = sheets.on_canvas(db, canvas_id)
    talks = db.all(select(Conversation).where(Conversation.canvas_id == canvas_id).order_by(Conversation.created_at))
    return BoardView(
        event_number=events.last_number(db, canvas_id),
        **_heading(db, canvas),
        nodes=node_views(db, present, present),
        conversations=[conversation_view(db, each) for each in talks],
    )


def change_since(db: Db, canvas_id: str, number: int) -> BoardChange | None:
    subjects: set[str] = set()
    after = number
    for event in events.since(db, canvas_id, after):
        subjects, number = subjects | event.subjects, event.number
        if len(subjects) >= SUBJECTS_AT_ONCE:
            break
    if number == after:
        return None
    moved = {each.removeprefix(SURFACE) for each in subjects if each.startswith(SURFACE)}
    node_ids = graph.downstream_ids(db, subjects) | moved
    ancestry = graph.upstream(db, node_ids) if node_ids else []
    changed = [node for node in ancestry if node.id in node_ids]
    # A card also looks different when its jobs move on, or when an edit voids its quote.
    affected = [
        Card.quote_id.in_(subjects),
        *([(Card.state == "open") & Card.quote_id.is_not(None)] if changed else []),
    ]
    subjects.update(db.scalars(select(Card.id).where(Card.canvas_id == canvas_id, or_(*affected))))
    messages = db.all(select(Message).where(Message.id.in_(subjects)).order_by(Message.number))
    subjects.update(message.conversation_id for message in messages)
    talks = db.all(select(Conversation).where(Conversation.id.in_(subjects)))
    return BoardChange(
        type="change",
        event_number=number,
        **_heading(db, db.require(Canvas, canvas_id)),
        nodes=node_views(db, [node for node in changed if not node.deleted], ancestry) if changed else [],
        removed_node_ids=[node.id for node in changed if node.deleted],
        conversations=[conversation_view(db, each) for each in talks],
        messages=message_views(db, messages),
    )


def _heading(db: Db, canvas: Canvas) -> dict[str, Any]:
    return {
        "canvas": CanvasView.model_validate(canvas),
        "spent": entries.spent(db, Entry.canvas_id == canvas.id),
        "held": entries.held(db, Entry.canvas_id == canvas.id),
        "jobs_at_work": orders.count(db, canvas.id, orders.AT_WORK),
        "jobs_needing_you": orders.count(db, canvas.id, orders.NEEDS_A_PERSON),
        "run": run_view(db, canvas.id),
    }
