"""Finds where the user really wrote what the model quotes."""

import re
import unicodedata
from collections.abc import Iterator
from datetime import datetime

from sqlalchemy import select

from greenlight.assets.intake import Asset
from greenlight.canvas.batches import Batch
from greenlight.canvas.nodes import Node
from greenlight.core.database import Db
from greenlight.creation import brief, conversations
from greenlight.creation.brief import FACTS, Source
from greenlight.creation.cards import Card
from greenlight.creation.conversations import Task
from greenlight.creation.messages import Said
from greenlight.creation.work import Effect

# A Chinese comma is never part of a number, as the comma that it would be normalised to can be.
_PUNCTUATION = str.maketrans({"“": '"', "”": '"', "‘": "'", "’": "'", "，": ", "})
_NUMERALS = "零二两三四五六七八九十百千万"
# For a quote that begins or ends with such a character: what may not stand before it, and after it.
_BOUNDARIES = [
    (r"\d", r"(?<!\d)(?<!\d[.,])", r"(?![\d千万]|[.,]\d)"),
    ("[a-z]", "(?<![a-z])", r"(?![a-z\d])"),
    ("[十百千万]", f"(?<![一{_NUMERALS}])", f"(?![一{_NUMERALS}])"),
    # 一 also ends many words that are no number.
    (f"[一{_NUMERALS}]", f"(?<![{_NUMERALS}])", f"(?![{_NUMERALS}])"),
]


def occurs(part: str, whole: str) -> bool:
    """Ignores case, width and spacing, but never finds 99 in 199, 19 in 19.9 or 五折 in 八五折."""
    words = _plain(part).split()
    if not words:
        return False
    before = next((guard for edge, guard, _ in _BOUNDARIES if re.match(edge, words[0][0])), "")
    after = next((guard for edge, _, guard in _BOUNDARIES if re.match(edge, words[-1][-1])), "")
    return re.search(before + r"\s*".join(map(re.escape, words)) + after, _plain(whole)) is not None


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text.translate(_PUNCTUATION)).casefold()


def find(db: Db, task: Task, quote: str, fact: str = "") -> tuple[Source, datetime] | None:
    """The latest place, and when it was written. What the user typed comes before any file."""
    for source, at, text in _writings(db, task):
        # A quote may be spaced differently, so a fact in it must stand in the text itself as well.
        if occurs(quote, text) and (not fact or occurs(fact, text)):
            return source.model_copy(update={"quote": quote}), at
    return None


def mark_unsourced(db: Db, task: Task, effects: list[Effect]) -> None:
    layouts = [(each, each.after.recipe.layout) for each in effects if each.after.recipe and each.after.recipe.layout]
    if not layouts:
        return
    edited = [field.value for field in brief.current(db, task).values() if field.source.kind == "edit"]
    written = [*edited, *(text for _, _, text in _writings(db, task))]
    for effect, layout in layouts:
        old = effect.before.recipe and effect.before.recipe.layout
        new = [value for name in FACTS if (value := getattr(layout, name).strip()) and value != getattr(old, name, "")]
        effect.unsourced = [value for value in new if not any(occurs(value, text) for text in written)]


def _writings(db: Db, task: Task) -> Iterator[tuple[Source, datetime, str]]:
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
        if not db.get(Card, writer := node.versions.get("text") or node.created_by):
            yield Source(kind="node", node_id=node.id, name=node.name), db.require(Batch, writer).created_at, node.text
