"""What a decision is made from. The history only grows at its end, which keeps providers' caches warm."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from sqlalchemy import select

from greenlight.agent import outline
from greenlight.assets.intake import Asset
from greenlight.canvas.nodes import Node
from greenlight.core.database import Db
from greenlight.creation import cards, conversations, plans, scope
from greenlight.creation.cards import Card
from greenlight.creation.conversations import Message, Task
from greenlight.creation.messages import Body, Replied, Report, Said, Situation
from greenlight.generation import catalogue

# Pictures are by far the dearest input, so only the latest few are sent.
MOST_PICTURES = 6


@dataclass(frozen=True)
class Context:
    history: list[Body]
    last_number: int
    cards: dict[str, Card]
    nodes: list[Node]
    pictures: dict[str, Asset]


class Planner(Protocol):
    """A chat model, or the guided planner that stands in its place."""

    async def reply(self, context: Context, on_text: Callable[[str], None]) -> Replied: ...


def build(db: Db, task: Task) -> Context:
    messages = conversations.history(db, task.conversation_id)
    said = [message.body for message in messages if isinstance(message.body, Said)]
    nodes = outline.newest(db, task.canvas_id, list(said[-1].selection))
    told: dict[str, str] = {}
    for message in messages:
        if isinstance(message.body, Situation):
            told |= message.body.sections
    if news := {name: text for name, text in _situation(db, task, nodes).items() if told.get(name, "None.") != text}:
        messages.append(conversations.append(db, task, Situation(sections=news)))
    history = [message.body for message in sorted(messages, key=_as_the_model_saw_it)]
    wanted = [asset_id for body in history for asset_id in pictures_in(body).values()][-MOST_PICTURES:]
    return Context(
        history=history,
        last_number=messages[-1].number,
        cards={card.id: card for card in cards.of_task(db, task)},
        nodes=nodes,
        pictures={asset.id: asset for asset in db.all(select(Asset).where(Asset.id.in_(wanted)))} if wanted else {},
    )


def pictures_in(body: Body) -> dict[str, str]:
    if isinstance(body, Said):
        return {each.short_id: each.asset_id for each in body.attachments if each.kind == "image"}
    return body.pictures if isinstance(body, Report) else {}


def _as_the_model_saw_it(message: Message) -> float:
    """A reply goes before whatever was typed while it was being written."""
    return message.body.saw + 0.5 if isinstance(message.body, Replied) else message.number


def _situation(db: Db, task: Task, nodes: list[Node]) -> dict[str, str]:
    card = cards.open_card(db, task.conversation_id)
    models = [f"{model.name}: up to {model.limits.max_references} references" for model in catalogue.connected(db)]
    sections = {
        "Canvas": outline.summary(db, task.canvas_id, nodes),
        "Image models": "\n".join(models) or "None is connected, so only posters can be made.",
        "Plan": "\n".join(f"{step.key}: {step.title} ({step.state})" for step in plans.progress(db, task)),
        "Scope left": ", ".join(f"{grant.node.short_id} {grant.action}" for grant in scope.remaining(db, task)),
        "Open card": f"Your {card.content.kind} card still waits for a click." if card else "",
    }
    return {name: text or "None." for name, text in sections.items()}
