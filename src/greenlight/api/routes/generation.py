"""Generating by hand."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from greenlight.api.access import Owner
from greenlight.api.views.cards import RequestView
from greenlight.api.views.nodes import JobView
from greenlight.canvas.nodes import Node
from greenlight.core.database import database
from greenlight.core.errors import Problem
from greenlight.core.wording import Words
from greenlight.generation import jobs, quotes

router = APIRouter(prefix="/api")


class Offer(BaseModel):
    fingerprint: str
    request: RequestView


class OfferView(BaseModel):
    offer: Offer | None = None
    obstacle: Words | None = Field(None, description="Why there is no offer.")


class Acceptance(BaseModel, extra="forbid"):
    fingerprint: str = Field(pattern="^[0-9a-f]{32}$", description="Of the offer whose price the user saw.")


class Verdict(BaseModel, extra="forbid"):
    charged: bool


@router.get("/nodes/{node_id}/offer")
def offer(owner: Owner, node_id: str) -> OfferView:
    """What generating the node's saved recipe would send and cost."""
    with database.reading(owner) as db:
        node = db.require(Node, node_id)
        try:
            item = quotes.item_for(db, node)
        except Problem as problem:
            return OfferView(obstacle=problem.words)
        request = RequestView.model_validate(item.request)
        return OfferView(offer=Offer(fingerprint=quotes.fingerprint(item), request=request))


@router.post("/nodes/{node_id}/generate")
def generate(owner: Owner, node_id: str, form: Acceptance) -> JobView:
    with database.writing(owner) as db:
        return JobView.model_validate(quotes.approve_shown(db, db.require(Node, node_id), form.fingerprint).jobs[0])


@router.post("/jobs/{job_id}/verdict")
def decide_unknown(owner: Owner, job_id: str, form: Verdict) -> JobView:
    """Closes a job whose outcome is unknown, by settling or releasing its hold."""
    with database.writing(owner) as db:
        return JobView.model_validate(jobs.decide_unknown(db, job_id, charged=form.charged))
