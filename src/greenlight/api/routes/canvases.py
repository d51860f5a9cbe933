"""Canvases, and changes made to them by hand."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from greenlight.api.access import Owner
from greenlight.api.views.boards import BoardView, CanvasView, board_view
from greenlight.canvas import batches, boards
from greenlight.canvas.operations import Operation
from greenlight.core import events
from greenlight.core.database import database
from greenlight.core.ids import ClientId
from greenlight.core.wording import Line

router = APIRouter(prefix="/api")

MAX_OPERATIONS = 5000


class CanvasForm(BaseModel, extra="forbid"):
    name: Line = ""


class BatchForm(BaseModel, extra="forbid"):
    id: ClientId
    operations: list[Operation] = Field(min_length=1, max_length=MAX_OPERATIONS)


class Saved(BaseModel):
    event_number: int = Field(description="A client that has applied this event has seen the change.")


@router.get("/canvases")
def list_canvases(owner: Owner) -> list[CanvasView]:
    with database.reading(owner) as db:
        return [CanvasView.model_validate(canvas) for canvas in boards.newest_first(db)]


@router.put("/canvases/{canvas_id}")
def save_canvas(owner: Owner, canvas_id: ClientId, form: CanvasForm) -> CanvasView:
    """Creates the canvas, or renames it."""
    with database.writing(owner) as db:
        return CanvasView.model_validate(boards.save(db, canvas_id, form.name))


@router.get("/canvases/{canvas_id}")
def open_canvas(owner: Owner, canvas_id: str) -> BoardView:
    with database.reading(owner) as db:
        return board_view(db, canvas_id)


@router.post("/canvases/{canvas_id}/batches")
def apply_batch(owner: Owner, canvas_id: str, form: BatchForm) -> Saved:
    with database.writing(owner) as db:
        batches.apply(db, canvas_id, form.id, form.operations)
        return Saved(event_number=events.append(db, canvas_id))


@router.post("/batches/{batch_id}/undo")
def undo_batch(owner: Owner, batch_id: str) -> Saved:
    """Later edits and every take stay. The agent's batches have the id of their card."""
    with database.writing(owner) as db:
        return Saved(event_number=events.append(db, batches.undo(db, batch_id).canvas_id))
