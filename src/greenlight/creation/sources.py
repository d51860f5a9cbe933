"""Finds where the user really wrote what the model quotes."""

from collections.abc import Iterator
from datetime import datetime

from sqlalchemy import select

from greenlight.assets.intake import Asset
from greenlight.canvas.batches import Batch
from greenlight.canvas.nodes import AGENT, Node
from greenlight.core.matching import occurs
from greenlight.core.transaction import Db
from greenlight.creation import conversations
from greenlight.creation.brief import Source
from greenlight.creation.cards import Card
from greenlight.creation.conversations import Task
from greenlight.creation.messages import Said


def find(db: Db, task: Task, quote: str, fact: str = "") -> tuple[Source, datetime] | None:
    """The latest place, and when it was written. What the user typed comes before any file."""
    for source, at, text in writings(db, task):
        # A quote may be spaced differently, so a fact in it must stand in the text itself as well.
        if occurs(quote, text) and (not fact or occurs(fact, text)):
            return source.model_copy(update={"quote": quote}), at
    return None


def agents_texts(db: Db, canvas_id: str) -> set[str]:
    """The text nodes that the agent made or was the last to write."""
    its = {AGENT, *db.all(select(Card.id).where(Card.canvas_id == canvas_id))}
    texts = select(Node.id, Node.created_by, Node.versions).where(Node.canvas_id == canvas_id, Node.kind == "text")
    return {node_id for node_id, maker, versions in db.execute(texts) if maker in its or versions.get("text") in its}


def writings(db: Db, task: Task) -> Iterator[tuple[Source, datetime, str]]:
    messages = conversations.history(db, task.conversation_id, "said")[::-1]
    said = [(message, message.body) for message in messages if isinstance(message.body, Said)]
    cards = db.all(select(Card).where(Card.conversation_id == task.conversation_id, Card.state == "answered"))
    typed = [(Source(kind="message", message_id=message.id), message.created_at, body.text) for message, body in said]
    for card in cards:
        answers = [each for each in card.answers.values() if not each.message_id and not each.delegated]
        typed += [(Source(kind="card", message_id=card.id), card.created_at, str(each)) for each in answers]
    yield from sorted(typed, key=lambda each: each[1], reverse=True)
    for message, body in said:
        for file in (each for each in body.attachments if each.kind == "text"):
            source = Source(kind="file", message_id=message.id, asset_id=file.asset_id, name=file.name)
            yield source, message.created_at, db.require(Asset, file.asset_id).text()
    for node in db.all(select(Node).where(Node.canvas_id == task.canvas_id, Node.kind == "text", ~Node.deleted)):
        # The agent's batches have the id of a card, and its own writing is no evidence.
        if (writer := node.versions.get("text") or node.created_by) != AGENT and not db.find(Card, writer):
            yield Source(kind="node", node_id=node.id, name=node.name), db.require(Batch, writer).created_at, node.text
