"""Generating by hand, and looking after jobs."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from greenlight.api.access import Owner
from greenlight.api.views.nodes import JobView, job_view
from greenlight.api.views.orders import JobLine, RequestView, job_lines
from greenlight.canvas.nodes import Canvas, Node
from greenlight.core.database import database
from greenlight.core.errors import Problem
from greenlight.core.ids import ClientId, digest
from greenlight.core.wording import Words
from greenlight.generation import controls, quotes, runs, siblings
from greenlight.generation.controls import Control
from greenlight.generation.orders import Job
from greenlight.generation.runs import Run
from greenlight.generation.wishes import MOST_WISHES, Wish

router = APIRouter(prefix="/api")


class Offer(BaseModel):
    fingerprint: str
    request: RequestView


class OfferView(BaseModel):
    offer: Offer | None = None
    obstacle: Words | None = Field(None, description="Why there is no offer.")


class Acceptance(BaseModel, extra="forbid"):
    fingerprint: str = Field(pattern="^[0-9a-f]{32}$", description="Of the offer whose price the user saw.")


class RunForm(BaseModel, extra="forbid"):
    id: ClientId
    wishes: list[Wish] = Field(min_length=1, max_length=MOST_WISHES)


class RefreshForm(BaseModel, extra="forbid"):
    id: ClientId
    node_ids: list[str] = Field([], max_length=MOST_WISHES, description="Only these and what follows; none means all.")
    only_posters: bool = Field(False, description="They are quick and free, so they can follow every edit.")


class Once(BaseModel, extra="forbid"):
    id: ClientId = Field(description="Of the batch, and of the run.")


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
        return job_view(db, quotes.approve_shown(db, db.require(Node, node_id), form.fingerprint).jobs[0])


@router.post("/canvases/{canvas_id}/runs", status_code=204)
def start_run(owner: Owner, canvas_id: str, form: RunForm) -> None:
    """Makes the free ones, and quotes the rest in place of any run on show. Nothing is spent."""
    with database.writing(owner) as db:
        runs.start(db, canvas_id, form.id, form.wishes)


@router.post("/canvases/{canvas_id}/refresh", status_code=204)
def refresh(owner: Owner, canvas_id: str, form: RefreshForm) -> None:
    """Starts a run of what is stale."""
    with database.writing(owner) as db:
        runs.refresh(db, db.require(Canvas, canvas_id).id, form.id, form.node_ids, only_posters=form.only_posters)


@router.post("/nodes/{node_id}/sizes", status_code=204)
def make_all_sizes(owner: Owner, node_id: str, form: Once) -> None:
    """Sets this poster in the other usual ratios, each as a node of its own."""
    with database.writing(owner) as db:
        siblings.make_all_sizes(db, db.require(Node, node_id), form.id)


@router.post("/runs/{run_id}/approve", status_code=204)
def approve_run(owner: Owner, run_id: str) -> None:
    with database.writing(owner) as db:
        runs.approve(db, db.require(Run, run_id))


@router.post("/runs/{run_id}/continue", status_code=204)
def continue_run(owner: Owner, run_id: str) -> None:
    """Quotes the nodes that were waiting for this run's results."""
    with database.writing(owner) as db:
        runs.go_on(db, db.require(Run, run_id), digest(run_id))


@router.delete("/runs/{run_id}", status_code=204)
def dismiss_run(owner: Owner, run_id: str) -> None:
    """Its jobs, if any, go on."""
    with database.writing(owner) as db:
        db.require(Run, run_id).closed = True


@router.get("/canvases/{canvas_id}/jobs")
def list_jobs(owner: Owner, canvas_id: str) -> list[JobLine]:
    with database.reading(owner) as db:
        return job_lines(db, db.require(Canvas, canvas_id).id)


@router.post("/jobs/{job_id}/{control}")
def control_job(owner: Owner, job_id: str, control: Control) -> JobView:
    with database.writing(owner) as db:
        job = db.require(Job, job_id)
        controls.use(db, job, control)
        return job_view(db, job)
