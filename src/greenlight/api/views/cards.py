"""Cards as clients see them."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field

from greenlight.api.views.nodes import JobView, View
from greenlight.canvas.recipes import Quality
from greenlight.core.database import Db
from greenlight.core.money import Money, totals
from greenlight.core.wording import Words
from greenlight.creation.cards import Card, CardState, Edits, Order, Proposal
from greenlight.creation.questions import Answer, Question, Questions
from greenlight.creation.work import Effect, only_adds
from greenlight.generation import quotes
from greenlight.generation.orders import Item, Quote
from greenlight.generation.requests import Reference
from greenlight.ledger import entries
from greenlight.media.posters.layout import Ratio


class _CardView(View):
    id: str
    state: CardState


class QuestionsView(_CardView):
    kind: Literal["questions"]
    questions: list[Question]
    pictures: dict[str, str] = Field(description="An option's `picture` to the id of its asset.")
    answers: dict[str, Answer] | None


class _WorkView(_CardView):
    effects: list[Effect]
    only_adds: bool
    forecast: list[Money] = Field(description="For the nodes that can be priced now. Approving spends none of it.")


class ProposalView(_WorkView):
    kind: Literal["proposal"]
    version: int
    title: str
    content: str = Field(description="Markdown.")


class BatchView(_WorkView):
    kind: Literal["batch"]
    summary: str


class RequestView(View):
    model: str
    prompt: str | None
    ratio: Ratio
    size: list[int] = Field(description="Width and height.")
    quality: Quality | None
    references: list[Reference]
    price: Money | None = Field(description="Null for a built-in renderer, which is free.")
    is_estimate: bool


class ItemView(View):
    node_id: str
    title: str
    request: RequestView
    job: JobView | None
    asset_id: str | None = Field(description="The result.")
    charged: Money | None


class QuoteView(_CardView):
    kind: Literal["quote"]
    items: list[ItemView]
    total: list[Money]
    expires_at: datetime
    void: Words | None = Field(description="Why an open card can no longer be approved.")


CardView = Annotated[QuestionsView | ProposalView | BatchView | QuoteView, Field(discriminator="kind")]


def card_view(db: Db, card: Card) -> CardView:
    content = card.content
    shared = dict(content) | {"id": card.id, "state": card.state}
    match content:
        case Questions():
            return QuestionsView(**shared, answers=card.answers)
        case Proposal() | Edits():
            forecast = totals(effect.price for effect in content.effects)
            view = ProposalView if isinstance(content, Proposal) else BatchView
            return view(**shared, only_adds=only_adds(content.effects), forecast=forecast)
        case Order():
            assert card.quote
            return _quote_view(db, card, card.quote)


def _quote_view(db: Db, card: Card, quote: Quote) -> QuoteView:
    charges = entries.charges(db, [job.id for job in quote.jobs])
    return QuoteView(
        id=card.id,
        state=card.state,
        kind="quote",
        items=[_item_view(item, charges) for item in quote.items],
        total=totals(item.request.price for item in quote.items),
        expires_at=quote.expires_at,
        void=quotes.why_void(db, quote) if card.state == "open" else None,
    )


def _item_view(item: Item, charges: dict[str, Money]) -> ItemView:
    job = item.job
    return ItemView(
        node_id=item.node_id,
        title=item.title,
        request=RequestView.model_validate(item.request),
        job=JobView.model_validate(job) if job else None,
        asset_id=job.take.asset_id if job and job.take else None,
        charged=charges.get(job.id) if job else None,
    )
