"""Nodes as clients see them, with every derived state filled in."""

from collections.abc import Collection
from datetime import datetime
from typing import Literal, TypeVar

from pydantic import BaseModel, Field

from greenlight.assets.intake import AssetKind
from greenlight.canvas import graph
from greenlight.canvas.nodes import Frame, Node, NodeKind, Take, Versions
from greenlight.canvas.recipes import Input, Recipe, Shot
from greenlight.core.transaction import Db
from greenlight.core.wording import Words
from greenlight.generation import controls
from greenlight.generation.controls import Control
from greenlight.generation.orders import Job, JobState, foremost, jobs_by_node
from greenlight.generation.requests import Request
from greenlight.handover import formats, provenance
from greenlight.handover.formats import Format

NodeState = Literal["unconfigured", "ready", "queued", "making", "failed", "unknown", "undelivered", "stale", "done"]
_BY_JOB: dict[JobState, NodeState] = {
    "queued": "queued",
    "submitting": "making",
    "running": "making",
    "fetching": "making",
    "undelivered": "undelivered",
    "failed": "failed",
    "unknown": "unknown",
}


class View(BaseModel, from_attributes=True):
    pass


AnyView = TypeVar("AnyView", bound=View)


class AssetView(View):
    id: str
    name: str
    kind: AssetKind
    media_type: str
    size_bytes: int
    width: int | None
    height: int | None
    seconds: float | None
    has_sound: bool | None
    generated: bool = Field(description="By a model, wholly or in part.")


class TakeView(View):
    id: str
    asset: AssetView
    job_id: str | None
    findings: list[Words] = Field(description="Where it differs from what was ordered.")
    formats: list[Format] = Field(description="In which it can be downloaded.")


class JobView(View):
    id: str
    state: JobState
    problem: Words | None
    progress: float | None = Field(description="From 0 to 1, where it is known.")
    overdue: bool
    cancel_wanted: bool = Field(description="It had been sent, so it may still finish and be charged.")
    created_at: datetime
    ended_at: datetime | None
    controls: list[Control] = Field(description="What the user can do about it now.")


class NodeView(View):
    id: str
    number: int = Field(description="A node without a title is called by it, as #3.")
    kind: NodeKind
    title: str
    text: str
    recipe: Recipe
    marks: dict[str, str] = Field(description="What each mark in its recipe, such as {price}, stands for.")
    unshown_facts: list[str] = Field(description="The roles of linked facts that its recipe has no mark for.")
    inputs: list[Input]
    shot: Shot | None
    frame: Frame
    take_id: str | None
    group_id: str = Field(description="Empty, or a group that may since have been deleted.")
    versions: Versions
    takes: list[TakeView]
    state: NodeState
    job: JobView | None


def job_view(db: Db, job: Job) -> JobView:
    return _filled(JobView, job, controls=controls.available(db, job))


def node_views(db: Db, nodes: Collection[Node], ancestry: Collection[Node]) -> list[NodeView]:
    """`ancestry` holds these nodes and all that they are made from."""
    stale, jobs = graph.stale_ids(ancestry), jobs_by_node(db, [node.id for node in nodes if node.is_media])
    requests = {job.take.id: job.item.request for each in jobs.values() for job in each if job.take}
    clips = (take for node in nodes if node.kind == "video" for take in node.takes)
    requests |= provenance.copied_requests(db, [take.id for take in clips if take.basis and not take.job_id])
    views = []
    for node in nodes:
        job = foremost(jobs[node.id]) if node.id in jobs else None
        state, shot = _state(node, job, node.id in stale), node.shot if node.shot.number else None
        takes = [_take_view(take, requests.get(take.id)) for take in node.takes]
        views.append(_filled(NodeView, node, state=state, shot=shot, takes=takes, job=job and job_view(db, job)))
    return views


def _take_view(take: Take, request: Request | None) -> dict[str, object]:
    """Plain, to be validated in one go with its node."""
    offered = formats.offered(take.asset.kind, request)
    return {"id": take.id, "asset": take.asset, "job_id": take.job_id, "findings": take.findings, "formats": offered}


def _filled(view: type[AnyView], row: object, **derived: object) -> AnyView:
    return view.model_validate(
        {name: getattr(row, name) for name in view.model_fields if name not in derived} | derived
    )


def _state(node: Node, job: Job | None, stale: bool) -> NodeState:
    if job and job.state in _BY_JOB:
        return _BY_JOB[job.state]
    if node.take or not node.is_media:
        return "stale" if stale else "done"
    return "ready" if node.is_configured else "unconfigured"
