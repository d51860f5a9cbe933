"""Deciding on cards. Each call is safe to repeat."""

from collections.abc import Callable

from fastapi import APIRouter
from pydantic import BaseModel, Field

from greenlight.agent.runner import runner
from greenlight.api.access import Owner
from greenlight.api.routes.conversations import MessageForm
from greenlight.core.database import database
from greenlight.core.errors import Conflict
from greenlight.core.transaction import Db
from greenlight.creation import conversations, decisions
from greenlight.creation.cards import Card
from greenlight.creation.conversations import MAX_MESSAGE
from greenlight.creation.questions import Answer
from greenlight.generation.wishes import MOST_WISHES, Wish

router = APIRouter(prefix="/api/cards/{card_id}")


class Answers(BaseModel, extra="forbid"):
    answers: dict[str, Answer] = Field(description="By question key.")
    message: MessageForm | None = Field(None, description="Reaches the agent in the same turn, with its files.")


class Refusal(BaseModel, extra="forbid", str_strip_whitespace=True):
    changes: str = Field("", max_length=MAX_MESSAGE, description="What to do instead.")


class Reorder(BaseModel, extra="forbid"):
    wishes: list[Wish] | None = Field(
        None, min_length=1, max_length=MOST_WISHES, description="Null means the same again."
    )


@router.post("/answer", status_code=204)
def answer(owner: Owner, card_id: str, form: Answers) -> None:
    def answer_and_say(db: Db, card: Card) -> bool:
        answered = decisions.answer(db, card, form.answers)
        said = form.message is not None and form.message.say(db, conversations.current_task(db, card.conversation_id))
        return answered or said

    _decide(owner, card_id, answer_and_say)


@router.post("/approve", status_code=204)
def approve(owner: Owner, card_id: str) -> None:
    _decide(owner, card_id, decisions.approve)


@router.post("/decline", status_code=204)
def decline(owner: Owner, card_id: str, form: Refusal) -> None:
    _decide(owner, card_id, lambda db, card: decisions.decline(db, card, form.changes))


@router.post("/requote", status_code=204)
def requote(owner: Owner, card_id: str, form: Reorder) -> None:
    """Replaces a cost card, with no call to the model."""
    _decide(owner, card_id, lambda db, card: decisions.requote(db, card, form.wishes))


@router.post("/redo", status_code=204)
def redo(owner: Owner, card_id: str) -> None:
    """Quotes again the items that failed."""
    _decide(owner, card_id, decisions.redo)


def _decide(owner: str, card_id: str, decision: Callable[[Db, Card], bool | Conflict]) -> None:
    with database.writing(owner) as db:
        card = db.require(Card, card_id)
        outcome = decision(db, card)
        if outcome and card.state == "approved" and decision is decisions.approve:
            runner.resume(db, card.conversation_id)
        elif outcome:
            runner.advance(db, conversations.current_task(db, card.conversation_id))
    if isinstance(outcome, Conflict):
        raise outcome
