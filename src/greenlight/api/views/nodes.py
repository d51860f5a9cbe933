"""Nodes as clients see them, with every derived state filled in."""

from collections.abc import Collection
from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from greenlight.assets.intake import AssetKind
from greenlight.canvas import graph
from greenlight.canvas.nodes import Frame, Node, NodeKind, Versions
from greenlight.canvas.recipes import Input, Recipe
from greenlight.core.database import Db
from greenlight.core.wording import Words
from greenlight.generation.orders import Job, JobState, latest_jobs

NodeState = Literal["unconfigured", "ready", "queued", "making", "failed", "unknown", "stale", "done"]
_BY_JOB: dict[JobState, NodeState] = {
    "queued": "queued",
    "submitting": "making",
    "failed": "failed",
    "unknown": "unknown",
}


class View(BaseModel, from_attributes=True):
    pass


class AssetView(View):
    id: str
    name: str
    kind: AssetKind
    media_type: str
    size_bytes: int
    width: int | None
    height: int | None


class TakeView(View):
    id: str
    asset: AssetView
    job_id: str | None


class JobView(View):
    id: str
    state: JobState
    problem: Words | None
    created_at: datetime


class NodeView(View):
    id: str
    kind: NodeKind
    title: str
    text: str
    recipe: Recipe
    inputs: list[Input]
    frame: Frame
    take_id: str | None
    versions: Versions
    takes: list[TakeView]
    state: NodeState
    job: JobView | None


def node_views(db: Db, nodes: Collection[Node], ancestry: Collection[Node]) -> list[NodeView]:
    """`ancestry` holds these nodes and all that they are made from."""
    stale, jobs = graph.stale_ids(ancestry), latest_jobs(db, [node.id for node in nodes if node.kind == "image"])
    stored = [name for name in NodeView.model_fields if name not in ("state", "job")]
    return [
        NodeView.model_validate(
            {name: getattr(node, name) for name in stored}
            | {"state": _state(node, jobs.get(node.id), node.id in stale), "job": jobs.get(node.id)}
        )
        for node in nodes
    ]


def _state(node: Node, job: Job | None, stale: bool) -> NodeState:
    if job and job.state in _BY_JOB:
        return _BY_JOB[job.state]
    if node.take or node.kind == "text":
        return "stale" if stale else "done"
    return "ready" if node.is_configured else "unconfigured"
