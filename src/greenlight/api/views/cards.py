"""Cards as clients see them."""

from typing import Annotated, Literal

from pydantic import Field

from greenlight.api.views.nodes import View
from greenlight.api.views.orders import OrderView, order_view
from greenlight.canvas.batches import Batch
from greenlight.canvas.storyboards import ShotSummary
from greenlight.core.money import Money, totals
from greenlight.core.transaction import Db
from greenlight.core.wording import Words
from greenlight.creation.brief import Entry
from greenlight.creation.cards import CARRIED_OUT, Card, CardState, Difference, Edits, Order, Proposal
from greenlight.creation.questions import Given, Question, Questions
from greenlight.creation.work import Effect, only_adds
from greenlight.generation import wishes


class _CardView(View):
    id: str
    state: CardState


class QuestionsView(_CardView):
    kind: Literal["questions"]
    questions: list[Question]
    pictures: dict[str, str] = Field(description="An option's `picture` to the id of its asset.")
    answers: dict[str, Given] = Field(description="An open card may have some, given in the chat.")


class _WorkView(_CardView):
    effects: list[Effect]
    checks: list[Words] = Field(description="On the shots: lines without one, and dialogue that does not fit.")
    shots: list[ShotSummary] = Field(description="All those of each storyboard that it touches, as they would be.")
    only_adds: bool
    forecast: list[Money] = Field(description="For everything that this stage makes. Approving spends none of it.")
    undo: Literal["possible", "done"] | None = Field(description="Its batch has the card's id.")


class ProposalView(_WorkView):
    kind: Literal["proposal"]
    version: int
    title: str
    content: str = Field(description="Markdown.")
    gaps: list[str]
    keeps: list[str]
    my_choices: list[str]
    brief: list[Entry] = Field(description="As it was then. Approving confirms it.")
    difference: Difference | None


class BatchView(_WorkView):
    kind: Literal["batch"]
    summary: str
    proposal_version: int | None
    keeps: list[str] = Field(description="What that proposal said must not change, if that is why this is asked.")


class QuoteView(_CardView, OrderView):
    kind: Literal["quote"]
    can_redo: bool


CardView = Annotated[QuestionsView | ProposalView | BatchView | QuoteView, Field(discriminator="kind")]


def card_view(db: Db, card: Card) -> CardView:
    content = card.content
    shared = dict(content) | {"id": card.id, "state": card.state}
    match content:
        case Questions():
            return QuestionsView(**shared, answers=card.answers)
        case Proposal() | Edits():
            batch = db.find(Batch, card.id) if card.state in CARRIED_OUT else None
            return (ProposalView if isinstance(content, Proposal) else BatchView)(
                **shared,
                only_adds=only_adds(content) and not (isinstance(content, Edits) and content.keeps),
                forecast=totals(effect.price for effect in content.effects),
                undo=("done" if batch.undone else "possible") if batch else None,
            )
        case Order():
            assert card.quote
            order = order_view(db, card.quote, is_open=card.state == "open")
            return QuoteView(**shared, **dict(order), can_redo=bool(wishes.failures(db, card.quote)))
