"""What the user can do with a card. Doing the same again changes nothing, and returns False."""

from collections.abc import Sequence

from greenlight.core.errors import Conflict, Problem
from greenlight.core.ids import new_id
from greenlight.core.transaction import Db
from greenlight.creation import brief, cards, conversations, execution, scope
from greenlight.creation.brief import Source
from greenlight.creation.cards import Card, CardState, Edits, Order, Proposal
from greenlight.creation.conversations import Task
from greenlight.creation.messages import Report
from greenlight.creation.questions import Answer, Given, Questions
from greenlight.generation import wishes
from greenlight.generation.orders import Quote
from greenlight.generation.wishes import Wish

NAMES = {"questions": "questions", "proposal": "proposal", "batch": "changes", "quote": "cost card"}


def answer(db: Db, card: Card, answers: dict[str, Answer]) -> bool:
    """Questions that were answered in the chat may be left out."""
    if not isinstance(card.content, Questions):
        raise Problem("This card asks no questions.")
    given = {key: Given(**dict(each)) for key, each in answers.items()}
    if card.state == "answered" and card.answers | given != card.answers:
        raise Conflict("These questions have been answered already.", "这些问题已经回答过了。")
    if not _close(db, card, "answered"):
        return False
    card.answers = card.answers | given
    card.content.check(card.answers)
    for question in (each for each in card.content.questions if each.key in given):
        said = given[question.key]
        source = Source(kind="card", message_id=card.id, quote=said.text)
        value, label = ("" if said.delegated else str(said)), question.label or question.text[:200]
        certainty: brief.Certainty = "delegated" if said.delegated else "confirmed"
        brief.write(db, card.task, question.key, label, value, certainty, source, fact=question.fact)
    lines = [f"- {question.text} → {card.answers[question.key]}" for question in card.content.questions]
    if typed := [key for key, each in given.items() if each.text]:
        lines.append(
            f"Typed words are kept whole ({', '.join(typed)}). Where they say more than the value, note the value "
            "alone with your next calls; where they say there is none, note it empty, with a quote."
        )
    _report(db, card, "\n".join(["The user answered, and the brief has it:", *lines]))
    return True


def approve(db: Db, card: Card) -> bool | Conflict:
    """Gives the conflict, without raising it, where an edit has overtaken the card: its closing must be committed."""
    content = card.content
    if isinstance(content, Questions):
        raise Problem("Questions are answered, not approved.")
    if not _close(db, card, "approved"):
        return False
    if isinstance(content, Order):
        execution.start(db, card)
        _report(db, card, "The user approved the cost card. The jobs have started.", wakes=False)
        return True
    try:
        with db.begin_nested():
            applied = execution.apply(db, card, content.work)
    except Conflict as conflict:
        card.state = "superseded"
        _report(
            db, card, f"Nothing was done, because the user's own edit wins: {conflict} Work from the canvas as it is."
        )
        return conflict
    if isinstance(content, Proposal):
        scope.replace(db, card, content)
        brief.confirm(db, card.task, content.brief)
    else:
        scope.grant_generating(db, card, content.work.generate)
    step = card.step if isinstance(content, Edits) else content.generate_step
    ordered = execution.order(db, card.task, execution.wished(content.work), step)
    text = f"The user approved the {NAMES[content.kind]}. {applied} {ordered.text}"
    _report(db, card, text.strip(), wakes=not ordered.waits)
    return True


def decline(db: Db, card: Card, changes: str) -> bool:
    """With `changes`, the user's words on what to do instead."""
    if not _close(db, card, "changes_requested" if changes else "declined"):
        return False
    verb = "wants changes to" if changes else "declined"
    _report(db, card, f"The user {verb} the {NAMES[card.content.kind]}. Nothing was done.")
    if changes:
        conversations.say(db, card.task, new_id(), changes)
    return True


def requote(db: Db, card: Card, wanted: Sequence[Wish] | None) -> bool:
    """For the same nodes as they are now, or for those of them that the user still wants, and how."""
    quote = _quote(card)
    assert isinstance(card.content, Order)
    if {wish.node_id for wish in wanted or []} - {item.node_id for item in quote.items}:
        raise Problem("That node is not on this card.")
    if not _close(db, card, "superseded"):
        return False
    ordered = execution.order(db, card.task, wanted or wishes.again(quote), card.step, card.content.later)
    did = "changed the order themselves" if wanted else "asked for a new quote"
    _report(db, card, f"The user {did}. {ordered.text}", wakes=not ordered.waits)
    return True


def redo(db: Db, card: Card) -> bool:
    """Quotes again the items that failed, and only those."""
    if not (wanted := wishes.failures(db, _quote(card))):
        return False
    waiting = cards.open_card(db, card.conversation_id)
    if waiting and waiting.quote and wishes.again(waiting.quote) == wanted:
        return False
    if waiting:
        raise Conflict("Answer the open card first.", "请先处理还在等你的那张卡片。")
    ordered = execution.order(db, card.task, wanted, card.step)
    if not ordered.waits:
        raise Problem(ordered.text)
    _report(db, card, f"The user asked to redo what failed. {ordered.text}", wakes=False)
    return True


def edit_brief(db: Db, task: Task, key: str, label: str, value: str, base: str | None) -> bool:
    """True if it sends an open proposal back, which would otherwise go on showing what the user has just corrected."""
    brief.edit(db, task, key, label, value, base)
    card = cards.open_card(db, task.conversation_id)
    if not card or card.task_id != task.id or not isinstance(card.content, Proposal):
        return False
    if {entry.key: entry.value for entry in card.content.brief}.get(key, "") == value:
        return False
    _close(db, card, "changes_requested")
    _report(db, card, f"The user edited {key} in the brief, so the proposal no longer fits. Nothing was done.")
    return True


def _quote(card: Card) -> Quote:
    if not card.quote:
        raise Problem("This card has no quote.")
    return card.quote


def _close(db: Db, card: Card, state: CardState) -> bool:
    if card.state == state:
        return False
    if card.state != "open":
        raise Conflict("This card is no longer open.", "这张卡片已经关闭。")
    card.state = state
    return True


def _report(db: Db, card: Card, text: str, *, wakes: bool = True) -> None:
    conversations.append(db, card.task, Report(card_id=card.id, text=text, wakes=wakes))
