"""The agent's only way to the two gates: inside the scope its work is done, and outside it the user is asked."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter

from greenlight.accounts import preferences
from greenlight.canvas import batches
from greenlight.canvas.batches import Batch
from greenlight.canvas.nodes import Node
from greenlight.canvas.operations import Create, Update
from greenlight.core.errors import Problem
from greenlight.core.matching import occurs
from greenlight.core.transaction import Db
from greenlight.creation import brief, cards, claims, conversations, scope
from greenlight.creation.cards import Card, Edits, Order, Proposal
from greenlight.creation.conversations import Task
from greenlight.creation.messages import Said
from greenlight.creation.work import Work, rehearse
from greenlight.generation import quotes, wishes
from greenlight.generation.wishes import Sorted, Wish


@dataclass(frozen=True)
class Receipt:
    text: str
    # A card is open or jobs are running, so the model has nothing to decide yet.
    waits: bool = False


def submit(db: Db, task: Task, work: Work, summary: str, step: str | None) -> Receipt:
    if not work.operations and not work.generate:
        return Receipt("Nothing to do: the nodes are like that already.")
    if not work.operations:
        found = wishes.sort_out(db, task.canvas_id, wished(work))
        if not found.items:
            raise Problem(" ".join(each.en for each in found.obstacles))
        # Nothing would happen before its cost card is approved, so that card is the confirmation.
        if not found.free:
            return _quote(db, task, found, step)
    edits = Edits(summary=summary, work=work, **dict(rehearse(db, task.canvas_id, work)))
    claims.check(db, task, edits.effects)
    approved = (card.content for card in cards.of_task(db, task) if card.state == "approved")
    proposal = max((each for each in approved if isinstance(each, Proposal)), key=attrgetter("version"), default=None)
    edits.proposal_version = proposal.version if proposal else None
    covered = scope.covers(db, task, work)
    # Only a person can tell whether a change touches what was promised in words.
    if covered and proposal and proposal.keeps and scope.overwrites(db, task, work):
        covered, edits.keeps = False, proposal.keeps
    allowed = covered or _is_small_request(db, task, work)
    if not allowed or any(effect.unsourced for effect in edits.effects):
        cards.show(db, task, edits, step)
        return Receipt("Not done yet: the user is asked to confirm it. You will be told their decision.", waits=True)
    applied = apply(db, cards.show(db, task, edits, step, state="automatic"), work) if work.operations else ""
    ordered = order(db, task, wished(work), step)
    return Receipt(f"{applied} {ordered.text}".strip(), ordered.waits)


def _is_small_request(db: Db, task: Task, work: Work) -> bool:
    """Moving or renaming what the user's message has just pointed at, if they have turned its confirmation off."""
    if work.generate or preferences.read(db).confirm_small_edits:
        return False
    cause = conversations.last(db, task.conversation_id, "said", "report")
    if not cause or not isinstance(said := cause.body, Said):
        return False
    for operation in work.operations:
        if not isinstance(operation, Update) or set(operation.fields.given()) - {"title", "frame"}:
            return False
        node = db.require(Node, operation.node_id)
        if node.short_id not in said.selection and not occurs(node.name, said.text):
            return False
        # The model may not have seen what was written since the message.
        writers = (db.find(Batch, version) for version in operation.base.values() if version)
        if any(batch and batch.created_at > cause.created_at for batch in writers):
            return False
    return True


def wished(work: Work) -> list[Wish]:
    return [Wish(node_id=node_id) for node_id in work.generate]


def apply(db: Db, card: Card, work: Work) -> str:
    """The batch takes the card's id, so it cannot be applied twice. The receipt is read from the stored nodes."""
    if not work.operations:
        return ""
    scope.use(db, card.task, scope.needs(db, card.task, work.operations))
    batches.apply(db, card.canvas_id, card.id, work.operations)
    brief.tie_to_facts(db, card.task)
    lines = []
    for operation in work.operations:
        node = db.require(Node, operation.node_id)
        verb = "Created" if isinstance(operation, Create) else "Deleted" if node.deleted else "Changed"
        lines.append(f"{verb} {node.short_id} “{node.title}”.")
    return " ".join(lines)


def order(db: Db, task: Task, wanted: Sequence[Wish], step: str | None, later: Sequence[str] = ()) -> Receipt:
    """Quotes the nodes that are ready. What is free starts at once; the rest goes on a cost card."""
    return _quote(db, task, wishes.sort_out(db, task.canvas_id, wanted), step, later) if wanted else Receipt("")


def _quote(db: Db, task: Task, found: Sorted, step: str | None, later: Sequence[str] = ()) -> Receipt:
    lines = [f"Not quoted: {each.en}" for each in found.obstacles]
    lines += [f"Call generate for {node.short_id} once its inputs have been made." for node in found.later]
    content = Order(later=[*later, *(node.id for node in found.later)])
    if found.free:
        quote = quotes.offer(db, task.canvas_id, found.free, task_id=task.id)
        start(db, cards.show(db, task, content, step, state="automatic", quote=quote))
        lines.append(f"Making {len(found.free)} free item(s). You will be told the results.")
    if paid := found.paid:
        cards.show(db, task, content, step, quote=quotes.offer(db, task.canvas_id, paid, task_id=task.id))
        lines.append(f"The user is shown a cost card for {len(paid)} item(s). Nothing is made until it is approved.")
    return Receipt(" ".join(lines), waits=bool(found.items))


def start(db: Db, card: Card) -> None:
    assert card.quote
    quotes.approve(db, card.quote)
    scope.use(db, card.task, ((item.node_id, "generate") for item in card.quote.items))
    card.awaited = True
