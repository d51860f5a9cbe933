"""Conversations and their messages as clients see them."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal

from pydantic import Field
from sqlalchemy import select

from greenlight.agent import turns
from greenlight.agent.turns import Halt, Status
from greenlight.api.views.cards import CardView, card_view
from greenlight.api.views.nodes import View
from greenlight.assets.intake import AssetKind
from greenlight.core import events
from greenlight.core.transaction import Db
from greenlight.core.wording import Words
from greenlight.creation import conversations, plans
from greenlight.creation.cards import Card
from greenlight.creation.conversations import Conversation, Message
from greenlight.creation.messages import Replied, Said, Shown
from greenlight.creation.plans import Progress
from greenlight.ledger import chat
from greenlight.ledger.chat import ChatUsage


class ConversationView(View):
    id: str
    canvas_id: str
    title: str
    created_at: datetime
    status: Status
    halt: Halt | None
    open_card_id: str | None
    wait_id: str | None = Field(description="A client that watched these jobs end sends it to `continue`.")
    plan: list[Progress]


class AttachmentView(View):
    asset_id: str
    name: str
    kind: AssetKind


class MessageView(View):
    id: str
    conversation_id: str
    number: int
    author: Literal["user", "agent"]
    text: str = Field(description="Plain text from the user, Markdown from the agent.")
    attachments: list[AttachmentView]
    selection: list[str] = Field(description="Titles of the nodes that were selected.")
    guides: list[str] = Field(description="Names of the roles and Skills that the user chose.")
    activity: list[Words] = Field(description="What the agent read.")
    looked: bool | None = Field(description="For a reply to results: whether the model was given their pictures.")
    usage: ChatUsage | None = Field(description="Null where no chat model was called. A reply may have nothing else.")
    card: CardView | None


class ThreadView(View):
    event_number: int
    conversation: ConversationView
    messages: list[MessageView]
    earlier: int | None = Field(description="If there are more, the `before` that gets them.")


def conversation_view(db: Db, conversation: Conversation) -> ConversationView:
    task = conversations.current_task(db, conversation.id)
    standing = turns.standing(db, task)
    return ConversationView(
        id=conversation.id,
        canvas_id=conversation.canvas_id,
        title=conversation.title,
        created_at=conversation.created_at,
        plan=plans.progress(db, task, thinking=standing.status == "thinking"),
        **dict(standing),
    )


def thread_view(db: Db, conversation_id: str, before: int, length: int | None) -> ThreadView:
    conversation = db.require(Conversation, conversation_id)
    messages = conversations.page(db, conversation_id, before, length)
    return ThreadView(
        event_number=events.last_number(db, conversation.canvas_id),
        conversation=conversation_view(db, conversation),
        messages=message_views(db, messages),
        earlier=messages[0].number if len(messages) == length and messages[0].number > 1 else None,
    )


def message_views(db: Db, messages: Sequence[Message]) -> list[MessageView]:
    """Leaves out what is meant for the model alone."""
    card_ids = [message.id for message in messages if isinstance(message.body, Shown)]
    found = db.rows(lambda ids: select(Card).where(Card.id.in_(ids)), card_ids) if card_ids else []
    cards = {card.id: card for card in found}
    usage = chat.by_call(db, [message.id for message in messages if isinstance(message.body, Replied)])
    views = []
    for message in messages:
        said = message.body if isinstance(message.body, Said) else Said(text="")
        reply = message.body if isinstance(message.body, Replied) else Replied(text="")
        view = MessageView(
            id=message.id,
            conversation_id=message.conversation_id,
            number=message.number,
            author="user" if said is message.body else "agent",
            text=said.text or reply.text,
            attachments=[AttachmentView.model_validate(each) for each in said.attachments],
            selection=list(said.selection.values()),
            guides=said.guides,
            activity=[call.shown for call in reply.calls if call.shown],
            looked=reply.looked,
            usage=usage.get(message.id),
            card=card_view(db, cards[message.id]) if message.id in cards else None,
        )
        if view.text or view.attachments or view.usage or view.card:
            views.append(view)
    return views
