"""What made each take and what it cost: read from its job, or on a copied canvas from the record that came along."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime

from pydantic import BaseModel, field_validator
from sqlalchemy import ForeignKey, select
from sqlalchemy.orm import Mapped, mapped_column

from greenlight.canvas.nodes import Canvas, Node, Take
from greenlight.core.money import Money, totals
from greenlight.core.tables import OnCanvas, Owned, Typed
from greenlight.core.transaction import Db
from greenlight.creation.cards import Card, Proposal
from greenlight.creation.conversations import Conversation
from greenlight.generation.orders import Item, Job
from greenlight.generation.requests import Request
from greenlight.ledger import entries
from greenlight.ledger.entries import CHARGES, Entry

# All of a request that may leave the studio. The rest says where it went, and a workflow's options may hold a key.
_SHARED = ("kind", "model", "prompt", "facts", "layout", "timeline", "ratio", "size", "quality", "duration", "voice")


class Agreed(BaseModel):
    """A proposal that the user approved."""

    title: str
    version: int


class Making(BaseModel):
    request: Request
    approved_at: datetime
    quote_id: str
    proposal: Agreed | None
    quoted: Money | None
    charged: Money | None

    @field_validator("request")
    @classmethod
    def _shared(cls, request: Request) -> Request:
        return Request(provider="", references=request.references, **{name: getattr(request, name) for name in _SHARED})


class Overheads(BaseModel):
    """What a canvas cost beyond the takes that are on it."""

    chat: list[Money]
    # For nodes that were deleted, and results that never came.
    other: list[Money]


class CopiedMaking(Owned):
    __tablename__ = "copied_makings"

    take_id: Mapped[str] = mapped_column(ForeignKey("takes.id"), unique=True)
    making: Mapped[Making] = mapped_column(Typed(Making))


class CopiedOverheads(OnCanvas):
    """Like a copied making, it is history for the manifest: no statement or spending limit counts it."""

    __tablename__ = "copied_overheads"

    overheads: Mapped[Overheads] = mapped_column(Typed(Overheads))


def makings(db: Db, canvas_id: str) -> dict[str, Making]:
    """By take, for the nodes that are not deleted."""
    live = select(Take.id).join(Node, Node.id == Take.node_id).where(Take.canvas_id == canvas_id, ~Node.deleted)
    found = {each.take_id: each.making for each in db.all(select(CopiedMaking).where(CopiedMaking.take_id.in_(live)))}
    charges = db.all(select(Entry).where(Entry.canvas_id == canvas_id, Entry.kind.in_(CHARGES)))
    charged, proposals = {entry.call_id: entry.amount for entry in charges}, _proposals(db, canvas_id)
    made = select(Take.id, Job.id, Job.created_at, Item.node_id, Item.quote_id, Item.request).select_from(Take)
    made = made.join(Job, Job.id == Take.job_id).join(Job.item).where(Take.id.in_(live))
    for take_id, job_id, at, node_id, quote_id, request in db.execute(made):
        found[take_id] = Making(
            request=request,
            approved_at=at,
            quote_id=quote_id,
            proposal=proposals.get(quote_id, {}).get(node_id),
            quoted=request.price,
            charged=charged.get(job_id),
        )
    return found


def _proposals(db: Db, canvas_id: str) -> dict[str, dict[str, Agreed]]:
    """For each quote that the agent showed, the last proposal before it in its task that spoke of each node."""
    agreed: defaultdict[str, dict[str, Agreed]] = defaultdict(dict)
    found = {}
    cards = select(Card.task_id, Card.quote_id, Card.state, Card.content).where(Card.canvas_id == canvas_id)
    for task_id, quote_id, state, content in db.execute(cards.order_by(Card.created_at)):
        if quote_id:
            found[quote_id] = agreed[task_id]
        elif state == "approved" and isinstance(content, Proposal):
            proposal = Agreed(title=content.title, version=content.version)
            agreed[task_id] = agreed[task_id] | {effect.node_id: proposal for effect in content.effects}
    return found


def title(db: Db, canvas: Canvas) -> str:
    """Until someone names it, a canvas is called after its first message, which is no name to give a client."""
    if db.scalar(select(Conversation.id).filter_by(canvas_id=canvas.id, title=canvas.name).limit(1)):
        approved = select(Card.content).filter_by(canvas_id=canvas.id, state="approved").order_by(Card.created_at)
        return next((each.title for each in db.all(approved) if isinstance(each, Proposal) and each.title), canvas.name)
    return canvas.name


def overheads(db: Db, canvas_id: str) -> Overheads:
    here = Entry.canvas_id == canvas_id
    shown = select(Take.job_id).join(Node, Node.id == Take.node_id).where(Take.canvas_id == canvas_id, ~Node.deleted)
    chat = entries.spent(db, here, Entry.kind == "chat")
    other = entries.spent(db, here, Entry.kind != "chat", Entry.call_id.not_in(shown.where(Take.job_id.is_not(None))))
    for copied in db.all(select(CopiedOverheads.overheads).where(CopiedOverheads.canvas_id == canvas_id)):
        chat, other = chat + copied.chat, other + copied.other
    gone = select(CopiedMaking.making).join(Take).join(Node, Node.id == Take.node_id)
    charged = [making.charged for making in db.all(gone.where(Take.canvas_id == canvas_id, Node.deleted))]
    return Overheads(chat=totals(chat), other=totals([*other, *charged]))


def request_of(db: Db, take: Take) -> Request | None:
    """None for a file that the user brought."""
    return db.require(Job, take.job_id).item.request if take.job_id else copied_requests(db, [take.id]).get(take.id)


def copied_requests(db: Db, take_ids: Collection[str]) -> dict[str, Request]:
    found = db.all(select(CopiedMaking).where(CopiedMaking.take_id.in_(take_ids))) if take_ids else []
    return {each.take_id: each.making.request for each in found}
