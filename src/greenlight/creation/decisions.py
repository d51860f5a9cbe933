"""What the user can do with a card. Doing the same again changes nothing, and returns False."""

from greenlight.core.database import Db
from greenlight.core.errors import Conflict, Problem
from greenlight.core.ids import new_id
from greenlight.creation import conversations, execution, scope
from greenlight.creation.cards import Card, CardState, Edits, Order, Proposal
from greenlight.creation.messages import Report
from greenlight.creation.questions import Answer, Questions

NAMES = {"questions": "questions", "proposal": "proposal", "batch": "changes", "quote": "cost card"}


def answer(db: Db, card: Card, answers: dict[str, Answer]) -> bool:
    if not isinstance(card.content, Questions):
        raise Problem("This card asks no questions.")
    if card.state == "answered" and card.answers != answers:
        raise Conflict("These questions have been answered already.", "这些问题已经回答过了。")
    if not _close(db, card, "answered"):
        return False
    card.content.check(answers)
    card.answers = answers
    lines = [f"- {question.text} → {answers[question.key]}" for question in card.content.questions]
    _report(db, card, "\n".join(["The user answered:", *lines]))
    return True


def approve(db: Db, card: Card) -> bool:
    content = card.content
    if isinstance(content, Questions):
        raise Problem("Questions are answered, not approved.")
    if not _close(db, card, "approved"):
        return False
    if isinstance(content, Order):
        execution.start(db, card)
        _report(db, card, "The user approved the cost card. The jobs have started.", wakes=False)
        return True
    applied = execution.apply(db, card, content.work)
    if isinstance(content, Proposal):
        scope.replace(db, card, content)
    step = card.step if isinstance(content, Edits) else content.generate_step
    ordered = execution.order(db, card.task, content.work.generate, step)
    text = f"The user approved the {NAMES[content.kind]}. {applied} {ordered.text}"
    _report(db, card, text.strip(), wakes=not ordered.waits)
    return True


def decline(db: Db, card: Card, changes: str) -> bool:
    """With `changes`, the user's words on what to do instead."""
    if not _close(db, card, "changes_requested" if changes else "declined"):
        return False
    _report(db, card, f"The user declined the {NAMES[card.content.kind]}. Nothing was done.")
    if changes:
        conversations.say(db, card.task, new_id(), changes)
    return True


def requote(db: Db, card: Card) -> bool:
    if not card.quote:
        raise Problem("This card has no quote.")
    if not _close(db, card, "superseded"):
        return False
    ordered = execution.order(db, card.task, [item.node_id for item in card.quote.items], card.step)
    _report(db, card, f"The user asked for a new quote. {ordered.text}", wakes=not ordered.waits)
    return True


def _close(db: Db, card: Card, state: CardState) -> bool:
    if card.state == state:
        return False
    if card.state != "open":
        raise Conflict("This card is no longer open.", "这张卡片已经关闭。")
    card.state = state
    db.flush()
    return True


def _report(db: Db, card: Card, text: str, *, wakes: bool = True) -> None:
    conversations.append(db, card.task, Report(card_id=card.id, text=text, wakes=wakes))
