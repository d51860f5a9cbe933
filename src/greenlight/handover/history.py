"""A canvas's conversations as words and attachments alone. Nothing in them can be approved or run."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from sqlalchemy import select

from greenlight.assets.intake import Asset
from greenlight.core.ids import new_id
from greenlight.core.transaction import Db
from greenlight.creation import conversations
from greenlight.creation.cards import Card, Proposal
from greenlight.creation.conversations import Conversation, Message
from greenlight.creation.messages import Replied, Said
from greenlight.creation.questions import Questions
from greenlight.handover.snapshots import SavedConversation, SavedMessage


def saved(db: Db, canvas_id: str) -> list[SavedConversation]:
    cards = {card.id: card for card in db.all(select(Card).where(Card.canvas_id == canvas_id, Card.quote_id.is_(None)))}
    seen = select(Message).where(Message.canvas_id == canvas_id, Message.kind.in_(["said", "replied", "shown"]))
    messages: defaultdict[str, list[SavedMessage]] = defaultdict(list)
    for message in db.all(seen.order_by(Message.number)):
        messages[message.conversation_id] += _words(message, cards.get(message.id))
    return [
        SavedConversation(title=talk.title, created_at=talk.created_at, messages=messages[talk.id])
        for talk in db.all(select(Conversation).where(Conversation.canvas_id == canvas_id))
        if messages[talk.id]
    ]


def _words(message: Message, card: Card | None) -> Iterator[SavedMessage]:
    body, at = message.body, message.created_at
    if isinstance(body, Said):
        said = SavedMessage(author="user", created_at=at, text=body.text, language=body.language)
        said.asset_ids, said.selection = [each.asset_id for each in body.attachments], body.selection
        yield said
    elif isinstance(body, Replied) and body.text:
        yield SavedMessage(author="agent", created_at=at, text=body.text)
    elif card and isinstance(card.content, Proposal):
        yield SavedMessage(author="agent", created_at=at, text=f"**{card.content.title}**\n\n{card.content.content}")
    elif card and isinstance(card.content, Questions):
        for question in card.content.questions:
            yield SavedMessage(author="agent", created_at=at, text=question.text)
            # One that was given in the chat follows by itself.
            if (answer := card.answers.get(question.key)) and not answer.message_id:
                yield SavedMessage(author="user", created_at=at, text=str(answer))


def restore(db: Db, canvas_id: str, talk: SavedConversation, assets: Mapping[str, Asset]) -> None:
    conversation = conversations.start(db, canvas_id, new_id(), "page")
    conversation.title, conversation.created_at = talk.title, talk.created_at
    attached = 0
    for number, each in enumerate(talk.messages, 1):
        message_id = new_id()
        body: Said | Replied = Replied(text=each.text, saw=number - 1)
        if each.author == "user":
            body = Said(text=each.text, selection=each.selection, language=each.language)
            for asset_id in each.asset_ids:
                attached += 1
                body.attachments.append(conversations.attachment(assets[asset_id], f"a{attached}", message_id))
        message = Message(id=message_id, number=number, kind=body.kind, body=body, created_at=each.created_at)
        message.attaches = isinstance(body, Said) and bool(body.attachments)
        message.canvas_id, message.conversation_id = canvas_id, conversation.id
        db.insert(message)
