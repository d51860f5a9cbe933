"""Quotes and jobs as clients see them."""

from datetime import datetime

from pydantic import Field
from sqlalchemy import Select, select

from greenlight.api.views.nodes import AssetView, JobView, View, job_view
from greenlight.canvas.nodes import Versions
from greenlight.canvas.recipes import Quality
from greenlight.core.money import Money, totals
from greenlight.core.transaction import Db
from greenlight.core.wording import Words
from greenlight.generation import quotes, resolving, runs
from greenlight.generation.orders import UNSETTLED, Item, Job, Quote
from greenlight.generation.requests import MediaKind, Reference
from greenlight.generation.resolving import Alternative
from greenlight.ledger import entries
from greenlight.media.posters.layout import Ratio

ENDED_JOBS_LISTED = 200


class RequestView(View):
    kind: MediaKind
    model: str
    prompt: str
    ratio: Ratio | None
    size: list[int] = Field(description="Width and height. For a clip they are approximate.")
    quality: Quality | None
    duration: int | None
    voice: str | None
    references: list[Reference]
    unsent_pictures: int | None
    price: Money | None = Field(description="Null for a built-in renderer, which is free.")
    is_estimate: bool


class ItemView(View):
    node_id: str
    title: str
    request: RequestView
    alternatives: list[Alternative] = Field(description="Other models that could make it, while it can be changed.")
    job: JobView | None
    asset: AssetView | None = Field(description="The result.")
    findings: list[Words]
    charged: Money | None
    over_estimate: bool


class OrderView(View):
    items: list[ItemView] = Field(description="Several candidates for one node are several items.")
    total: list[Money]
    expires_at: datetime
    void: Words | None = Field(description="Why it can no longer be approved.")


class RunView(OrderView):
    id: str
    approved: bool
    later: dict[str, str] = Field(description="Node id to title, for what is quoted when these are made.")
    obstacles: list[Words] = Field(description="Why other chosen nodes are left out.")
    can_go_on: bool


class JobLine(ItemView):
    deleted_versions: Versions | None = Field(description="Set if its node is deleted: the base for restoring it.")


def order_view(db: Db, quote: Quote, *, is_open: bool) -> OrderView:
    charges = entries.charges(db, [job.id for job in quote.jobs])
    void = quotes.why_void(db, quote) if is_open else None
    items = [_item_view(db, item, charges) for item in quote.items]
    for view, item in zip(items, quote.items, strict=True) if is_open and not void else []:
        view.alternatives = resolving.alternatives(resolving.candidates(db, item.node))
    return OrderView(
        items=items, total=totals(each.request.price for each in items), expires_at=quote.expires_at, void=void
    )


def run_view(db: Db, canvas_id: str) -> RunView | None:
    if not (run := runs.shown(db, canvas_id)):
        return None
    approved = bool(run.quote.jobs)
    return RunView(
        **dict(order_view(db, run.quote, is_open=not approved)),
        id=run.id,
        approved=approved,
        later=run.later,
        obstacles=run.obstacles,
        can_go_on=approved and not run.quote.is_running,
    )


def job_lines(db: Db, canvas_id: str) -> list[JobLine]:
    """Newest first: all that are unsettled, and the latest of the rest."""
    jobs = db.rows(_listed_jobs, canvas_id)
    charges = entries.charges(db, [job.id for job in jobs])
    return [
        JobLine(
            **dict(_item_view(db, job.item, charges)),
            deleted_versions=node.versions if (node := job.item.node).deleted else None,
        )
        for job in jobs
    ]


def _listed_jobs(canvas_id: str) -> Select[Job]:
    here = select(Job).where(Job.canvas_id == canvas_id).order_by(Job.created_at.desc())
    latest = here.with_only_columns(Job.id).limit(ENDED_JOBS_LISTED)
    return here.where(Job.state.in_(UNSETTLED) | Job.id.in_(latest))


def _item_view(db: Db, item: Item, charges: dict[str, Money]) -> ItemView:
    job, quoted = item.job, item.request.price
    charged = charges.get(job.id) if job else None
    return ItemView(
        node_id=item.node_id,
        title=item.title,
        request=RequestView.model_validate(item.request),
        alternatives=[],
        job=job_view(db, job) if job else None,
        asset=AssetView.model_validate(job.take.asset) if job and job.take else None,
        findings=job.take.findings if job and job.take else [],
        charged=charged,
        over_estimate=bool(charged and quoted and charged.micros > quoted.micros),
    )
