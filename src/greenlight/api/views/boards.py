"""A canvas as a whole, and what has changed on it since a numbered event."""

from datetime import datetime
from typing import Any, Literal

from pydantic import Field
from sqlalchemy import ColumnElement, Select, select

from greenlight.api.views.conversations import ConversationView, MessageView, conversation_view, message_views
from greenlight.api.views.nodes import NodeView, View, node_views
from greenlight.api.views.orders import RunView, run_view
from greenlight.canvas import graph, sheets
from greenlight.canvas.nodes import SURFACE, Canvas
from greenlight.core import events
from greenlight.core.money import Money
from greenlight.core.transaction import Db
from greenlight.creation.cards import Card
from greenlight.creation.conversations import Conversation, Message
from greenlight.generation import orders
from greenlight.ledger import entries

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
    for number, more in events.since(db, canvas_id, after).items():  # noqa: B007
        subjects |= more
        if len(subjects) >= SUBJECTS_AT_ONCE:
            break
    if number == after:
        return None
    moved = {each.removeprefix(SURFACE) for each in subjects if each.startswith(SURFACE)}
    node_ids = graph.downstream_ids(db, subjects) | moved
    ancestry = graph.upstream(db, node_ids) if node_ids else []
    changed = [node for node in ancestry if node.id in node_ids]
    subjects.update(db.column(_affected_cards, canvas_id, list(subjects), bool(changed)))
    messages = db.rows(lambda ids: select(Message).where(Message.id.in_(ids)).order_by(Message.number), list(subjects))
    subjects.update(message.conversation_id for message in messages)
    talks = db.rows(lambda ids: select(Conversation).where(Conversation.id.in_(ids)), list(subjects))
    return BoardChange(
        type="change",
        event_number=number,
        **_heading(db, db.require(Canvas, canvas_id)),
        nodes=node_views(db, [node for node in changed if not node.deleted], ancestry) if changed else [],
        removed_node_ids=[node.id for node in changed if node.deleted],
        conversations=[conversation_view(db, each) for each in talks],
        messages=message_views(db, messages),
    )


def _affected_cards(canvas_id: str, subjects: list[str], nodes_changed: ColumnElement[bool]) -> Select[str]:
    """A card also looks different when its jobs move on, or when an edit voids its quote."""
    may_be_void = (Card.state == "open") & Card.quote_id.is_not(None) & nodes_changed
    return select(Card.id).where(Card.canvas_id == canvas_id, Card.quote_id.in_(subjects) | may_be_void)


def _heading(db: Db, canvas: Canvas) -> dict[str, Any]:
    (spent, held), states = entries.on_canvas(db, canvas.id), orders.unsettled(db, canvas.id)
    return {
        "canvas": CanvasView.model_validate(canvas),
        "spent": spent,
        "held": held,
        "jobs_at_work": sum(state in orders.AT_WORK for state in states),
        "jobs_needing_you": sum(state in orders.NEEDS_A_PERSON for state in states),
        "run": run_view(db, canvas.id),
    }
