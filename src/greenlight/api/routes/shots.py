"""A group of shots, as a table."""

from fastapi import APIRouter
from pydantic import Field

from greenlight.api.access import Owner
from greenlight.api.routes.canvases import Saved
from greenlight.api.routes.generation import Once
from greenlight.api.views.shots import ShotTable, shot_table
from greenlight.canvas import batches, storyboards
from greenlight.canvas.batches import Batch
from greenlight.canvas.nodes import Node
from greenlight.canvas.recipes import MOST_SHOTS
from greenlight.core import events
from greenlight.core.database import database
from greenlight.generation import siblings

router = APIRouter(prefix="/api/nodes/{node_id}")


class OrderForm(Once):
    lead_ids: list[str] = Field(max_length=MOST_SHOTS, description="Of every row, and of members to become shots.")


@router.get("/shots")
def read_shots(owner: Owner, node_id: str) -> ShotTable:
    with database.reading(owner) as db:
        return shot_table(db, db.require(Node, node_id))


@router.post("/order")
def order_shots(owner: Owner, node_id: str, form: OrderForm) -> Saved:
    with database.writing(owner) as db:
        group = db.require(Node, node_id)
        if not db.find(Batch, form.id):
            batches.apply(db, group.canvas_id, form.id, storyboards.reorder(db, group, form.lead_ids))
        return Saved(event_number=events.append(db, group.canvas_id))


@router.post("/cut", status_code=204)
def cut_shots(owner: Owner, node_id: str, form: Once) -> None:
    """Makes the group's cut, or brings the one that it has up to date."""
    with database.writing(owner) as db:
        siblings.make_cut(db, db.require(Node, node_id), form.id)
