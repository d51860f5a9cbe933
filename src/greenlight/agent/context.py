"""What a decision is made from: a checkpoint, then a tail that only grows, which keeps providers' caches warm."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from sqlalchemy import select

from greenlight.agent import folding, outline, situation
from greenlight.agent.folding import Budget
from greenlight.assets.intake import Asset
from greenlight.core.transaction import Db
from greenlight.core.wording import Words
from greenlight.creation import brief, cards, conversations
from greenlight.creation.brief import Entry
from greenlight.creation.cards import Card
from greenlight.creation.conversations import Message, Task
from greenlight.creation.messages import Attachment, Body, Checkpoint, Pictures, Replied, Report, Said, Situation
from greenlight.ledger.chat import Tokens

# In one message. The model can ask to see the others.
MOST_PICTURES = 8
# The instructions and tools.
PREFIX_BYTES = 13_000


class Photo(NamedTuple):
    """A picture on the canvas that is no poster."""

    short_id: str
    name: str
    asset_id: str


@dataclass(frozen=True)
class Context:
    history: list[Body]
    # The part of the history that came after the last reply.
    news: list[Body]
    last_number: int
    said: Said
    # For the guided planner alone. A model knows them from the history.
    brief: list[Entry]
    cards: list[Card]
    # By card: each job's title, and what went wrong.
    outcomes: dict[str, list[tuple[str, Words | None]]]
    photos: list[Photo]
    attachments: list[Attachment]
    pictures: dict[str, Asset]
    size_bytes: int

    @property
    def has_spoken(self) -> bool:
        """Having spoken beside its last calls, a model may have nothing to add."""
        last = next((body for body in reversed(self.history) if isinstance(body, Replied)), None)
        return bool(last and last.text and last.goes_on) and all(isinstance(body, Situation) for body in self.news)

    def looked(self, vision: bool) -> bool | None:
        """Whether a reply to new results will have been given all their pictures."""
        results = [body.pictures for body in self.news if isinstance(body, Report) and body.pictures]
        return vision and all(len(pictures) <= MOST_PICTURES for pictures in results) if results else None


class Planner(Protocol):
    """A chat model, or the guided planner that stands in its place."""

    async def reply(self, context: Context, on_text: Callable[[str], None]) -> tuple[Replied, Tokens | None]: ...


def build(db: Db, task: Task, budget: Budget, *, guided: bool) -> Context:
    latest = conversations.last(db, task.conversation_id, "said")
    assert latest and isinstance(latest.body, Said)
    nodes = outline.newest(db, task.canvas_id, list(latest.body.selection))
    attachments = list(conversations.attachments(db, task.conversation_id).values())
    sections = situation.sections(db, task, nodes, attachments)
    checkpoint, seen, unseen = _since_checkpoint(db, task)
    if not checkpoint or folding.is_due(checkpoint, seen, unseen, budget):
        pictures = _attached_pictures(attachments, unseen)
        checkpoint = folding.fold(checkpoint, seen, task, sections, pictures, budget)
        seen, unseen = [], [message for message in unseen if not isinstance(message.body, Situation)]
        last_number = conversations.append(db, task, checkpoint).number
    else:
        told = dict(checkpoint.sections)
        for message in [*seen, *unseen]:
            told |= message.body.sections if isinstance(message.body, Situation) else {}
        if changed := {name: text for name, text in sections.items() if told.get(name) != text}:
            unseen.append(conversations.append(db, task, Situation(sections=changed)))
        last_number = conversations.last_number(db, task.conversation_id)
    history = [checkpoint, *(message.body for message in [*seen, *unseen])]
    wanted = [asset_id for body in history for asset_id in shown_pictures(body).values()]
    read = "".join(text for _, text in folding.readings(checkpoint, seen))
    assets = db.plain.rows(lambda ids: select(Asset).where(Asset.id.in_(ids)), wanted) if wanted else []
    shown = cards.of_task(db, task) if guided else []
    return Context(
        history=history,
        news=[message.body for message in unseen],
        last_number=last_number,
        said=latest.body,
        brief=brief.entries(db, task) if guided else [],
        cards=shown,
        outcomes={card.id: [(job.item.title, job.problem) for job in card.quote.jobs] for card in shown if card.quote},
        photos=[
            Photo(node.short_id, node.name, node.take.asset_id)
            for node in nodes
            if node.kind == "image" and node.take and not node.recipe.layout
        ],
        attachments=attachments,
        pictures={asset.id: asset for asset in assets},
        size_bytes=PREFIX_BYTES + sum(map(folding.size, history)) + len(read.encode()),
    )


def shown_pictures(body: Body) -> Pictures:
    pictures: Pictures = getattr(body, "pictures", {})
    return dict(list(pictures.items())[:MOST_PICTURES])


def _since_checkpoint(db: Db, task: Task) -> tuple[Checkpoint | None, list[Message], list[Message]]:
    """The checkpoint, what follows up to the last reply, and what the model has not been answering yet."""
    stored = conversations.last(db, task.conversation_id, "checkpoint")
    checkpoint = stored.body if stored and isinstance(stored.body, Checkpoint) else None
    tail = [
        message
        for message in conversations.history(db, task.conversation_id, after=checkpoint.up_to if checkpoint else 0)
        if isinstance(message.body, Said | Report)
        or (isinstance(message.body, Replied | Situation) and message.number > (stored.number if stored else 0))
    ]
    # A reply goes before whatever was typed while it was being written.
    tail.sort(key=lambda message: message.body.saw + 0.5 if isinstance(message.body, Replied) else message.number)
    seen = max((at for at, message in enumerate(tail, 1) if isinstance(message.body, Replied)), default=0)
    return checkpoint, tail[:seen], tail[seen:]


def _attached_pictures(attachments: list[Attachment], unseen: list[Message]) -> Pictures:
    """Those of unseen messages are sent with them."""
    fresh = {message.id for message in unseen}
    return {
        each.short_id: each.asset_id for each in attachments if each.kind == "image" and each.message_id not in fresh
    }
