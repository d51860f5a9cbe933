"""What came of a conversation's jobs: for the model, and for whoever collects the files."""

from sqlalchemy import Select, select

from greenlight.canvas import sheets, shot_checks, storyboards
from greenlight.canvas.nodes import Node
from greenlight.core.transaction import Db
from greenlight.creation import conversations
from greenlight.creation.cards import CARRIED_OUT, Card, Edits, Proposal
from greenlight.creation.messages import Report
from greenlight.generation.orders import AT_WORK, Item, Job
from greenlight.ledger import entries


def awaited(db: Db, conversation_id: str) -> list[Card]:
    return db.rows(
        lambda id: select(Card).where(Card.conversation_id == id, Card.awaited).order_by(Card.created_at),
        conversation_id,
    )


def waits(db: Db, conversation_id: str) -> dict[str, bool]:
    """The ids of the awaited cards, oldest first, and whether each is running, without loading their orders."""
    return dict(db.ask(_waits, conversation_id))


def _waits(conversation_id: str) -> Select[str, bool]:
    at_work = select(Job.id).join(Job.item).where(Item.quote_id == Card.quote_id, Job.state.in_(AT_WORK))
    cards = select(Card.id, at_work.exists()).where(Card.conversation_id == conversation_id, Card.awaited)
    return cards.order_by(Card.created_at)


def is_running(card: Card) -> bool:
    return card.quote is not None and card.quote.is_running


def report_ended(db: Db, awaited_cards: list[Card]) -> None:
    for card in awaited_cards:
        if card.quote and not is_running(card):
            lines, pictures = ["The jobs have ended:"], {}
            charges = entries.charges(db, [job.id for job in card.quote.jobs])
            for job in card.quote.jobs:
                node = job.item.node
                if take := job.take:
                    name = node.short_id + (f" take {node.takes.index(take) + 1}" if len(node.takes) > 1 else "")
                    if take.asset.kind != "audio":
                        pictures[name] = take.asset_id
                    outcome = f"made, {take.asset.measures}. {' '.join(each.en for each in take.findings)}".strip()
                else:
                    outcome = f"{job.state}. {job.problem.en if job.problem else ''}"
                    outcome += " Not charged." if job.state in ("failed", "cancelled") and job.id not in charges else ""
                lines.append(f"- {node.short_id} “{node.title}”: {outcome}")
            lines += _overruns(db, [job.item.node for job in card.quote.jobs if job.take])
            conversations.append(db, card.task, Report(card_id=card.id, text="\n".join(lines), pictures=pictures))
            card.awaited = False


def _overruns(db: Db, made: list[Node]) -> list[str]:
    """Only now is it known how long the speech really takes."""
    groups = {node.group_id for node in made if node.kind == "audio" and node.shot.number}
    rows = [row for each in groups if each for row in storyboards.rows(storyboards.members(db, each))]
    return [shot_checks.crowded(row).en for row in rows if row.is_crowded]


def made_in(db: Db, conversation_id: str) -> list[Node]:
    """The nodes that this conversation generated or wrote. The user's own files are not among them."""
    made = db.rows(
        lambda id: select(Card).where(Card.conversation_id == id, Card.state.in_(CARRIED_OUT)), conversation_id
    )
    node_ids = set()
    for card in made:
        if card.quote:
            node_ids |= {job.node_id for job in card.quote.jobs if job.state == "succeeded"}
        elif isinstance(card.content, Proposal | Edits):
            node_ids |= {
                effect.node_id for effect in card.content.effects if effect.kind == "text" and effect.after.text
            }
    return [node for node in sheets.by_id(db, node_ids).values() if not node.deleted]
