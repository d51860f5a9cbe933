"""Canvases, and changes made to them by hand."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from greenlight.api.access import Owner
from greenlight.api.views.boards import BoardView, CanvasTile, CanvasView, board_view
from greenlight.canvas import batches, boards, sheets, tidying
from greenlight.canvas.batches import Batch
from greenlight.canvas.operations import Operation
from greenlight.core import events
from greenlight.core.database import database
from greenlight.core.ids import ClientId
from greenlight.core.wording import Line
from greenlight.handover import copying

router = APIRouter(prefix="/api")

MAX_OPERATIONS = 10_000


class CanvasForm(BaseModel, extra="forbid"):
    name: Line = ""


class BatchForm(BaseModel, extra="forbid"):
    id: ClientId
    operations: list[Operation] = Field(min_length=1, max_length=MAX_OPERATIONS)


class CopyForm(CanvasForm):
    id: ClientId


class TidyForm(BaseModel, extra="forbid"):
    id: ClientId = Field(description="Of the batch.")
    node_ids: list[str] = Field([], description="None means all.")


class Saved(BaseModel):
    event_number: int = Field(description="A client that has applied this event has seen the change.")


@router.get("/canvases")
def list_canvases(owner: Owner, search: Annotated[Line, Query()] = "", trashed: bool = False) -> list[CanvasTile]:
    with database.reading(owner) as db:
        covers = boards.covers(db)
        return [
            CanvasTile(**dict(CanvasView.model_validate(canvas)), changed_at=at, cover_asset_ids=covers[canvas.id])
            for canvas, at in boards.newest_first(db, search.strip(), trashed=trashed)
        ]


@router.put("/canvases/{canvas_id}")
def save_canvas(owner: Owner, canvas_id: ClientId, form: CanvasForm) -> CanvasView:
    """Creates the canvas, or renames it."""
    with database.writing(owner) as db:
        return CanvasView.model_validate(boards.save(db, canvas_id, form.name))


@router.get("/canvases/{canvas_id}")
def open_canvas(owner: Owner, canvas_id: str) -> BoardView:
    with database.reading(owner) as db:
        return board_view(db, canvas_id)


@router.post("/canvases/{canvas_id}/duplicate")
def duplicate_canvas(owner: Owner, canvas_id: str, form: CopyForm) -> CanvasView:
    with database.writing(owner) as db:
        return CanvasView.model_validate(copying.duplicate(db, canvas_id, form.id, form.name))


@router.delete("/canvases/{canvas_id}", status_code=204)
def trash_canvas(owner: Owner, canvas_id: str) -> None:
    with database.writing(owner) as db:
        boards.trash(db, canvas_id, trashed=True)


@router.post("/canvases/{canvas_id}/restore", status_code=204)
def restore_canvas(owner: Owner, canvas_id: str) -> None:
    with database.writing(owner) as db:
        boards.trash(db, canvas_id, trashed=False)


@router.post("/canvases/{canvas_id}/tidy")
def tidy_canvas(owner: Owner, canvas_id: str, form: TidyForm) -> Saved:
    with database.writing(owner) as db:
        if not db.find(Batch, form.id):
            batches.apply(db, canvas_id, form.id, tidying.tidy(sheets.on_canvas(db, canvas_id), set(form.node_ids)))
        return Saved(event_number=events.append(db, canvas_id))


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


@router.post("/batches/{batch_id}/redo")
def redo_batch(owner: Owner, batch_id: str) -> Saved:
    with database.writing(owner) as db:
        return Saved(event_number=events.append(db, batches.undo(db, batch_id, undone=False).canvas_id))
