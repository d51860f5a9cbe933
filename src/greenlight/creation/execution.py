"""The agent's only way to the two gates: inside the scope its work is done, and outside it the user is asked."""

from dataclasses import dataclass

from greenlight.canvas import batches
from greenlight.canvas.nodes import Node
from greenlight.canvas.operations import Create
from greenlight.core.database import Db
from greenlight.core.errors import Problem
from greenlight.creation import cards, scope
from greenlight.creation.cards import Card, Edits, Order
from greenlight.creation.conversations import Task
from greenlight.creation.work import Work, rehearse
from greenlight.generation import quotes


@dataclass(frozen=True)
class Receipt:
    text: str
    # A card is open or jobs are running, so the model has nothing to decide yet.
    waits: bool = False


def submit(db: Db, task: Task, work: Work, summary: str, step: str | None) -> Receipt:
    if not work.operations and not work.generate:
        return Receipt("Nothing to do: the nodes are like that already.")
    edits = Edits(summary=summary, work=work, effects=rehearse(db, task.canvas_id, work))
    if not scope.covers(db, task, work):
        cards.show(db, task, edits, step)
        return Receipt("Not done yet: it is outside the approved scope, so the user is asked to confirm it.", True)
    applied = apply(db, cards.show(db, task, edits, step, state="automatic"), work) if work.operations else ""
    ordered = order(db, task, work.generate, step)
    return Receipt(f"{applied} {ordered.text}".strip(), ordered.waits)


def apply(db: Db, card: Card, work: Work) -> str:
    """The batch takes the card's id, so it cannot be applied twice. The receipt is read from the stored nodes."""
    if not work.operations:
        return ""
    batches.apply(db, card.canvas_id, card.id, work.operations)
    scope.use(db, card.task, ((each.node_id, field) for each in work.operations for field in each.fields.given()))
    lines = []
    for operation in work.operations:
        node = db.require(Node, operation.node_id)
        verb = "Created" if isinstance(operation, Create) else "Deleted" if node.deleted else "Changed"
        lines.append(f"{verb} {node.short_id} “{node.title}”.")
    return " ".join(lines)


def order(db: Db, task: Task, node_ids: list[str], step: str | None) -> Receipt:
    """Quotes the nodes that are ready. What is free starts at once; the rest goes on a cost card."""
    items, lines = [], []
    for node in (db.require(Node, each) for each in node_ids):
        try:
            if waited := next((edge.source for edge in node.live_edges if edge.source_id in node_ids), None):
                raise Problem(f"Generate it when its input {waited.short_id} has been made.")
            items.append(quotes.item_for(db, node))
        except Problem as problem:
            lines.append(f"{node.short_id} is not quoted: {problem}")
    if free := [item for item in items if not item.request.price]:
        start(db, cards.show(db, task, Order(), step, state="automatic", quote=quotes.offer(db, task.canvas_id, free)))
        lines.append(f"Typesetting {len(free)} poster(s). You will be told the results.")
    if paid := [item for item in items if item.request.price]:
        cards.show(db, task, Order(), step, quote=quotes.offer(db, task.canvas_id, paid))
        lines.append(f"The user is shown a cost card for {len(paid)} picture(s). Nothing is made until it is approved.")
    return Receipt(" ".join(lines), waits=bool(items))


def start(db: Db, card: Card) -> None:
    assert card.quote
    quotes.approve(db, card.quote)
    scope.use(db, card.task, ((item.node_id, "generate") for item in card.quote.items))
    card.awaited = True
