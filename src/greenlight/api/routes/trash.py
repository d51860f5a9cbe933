"""The trash as a whole."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from greenlight.agent.runner import runner
from greenlight.api.access import Owner
from greenlight.core.database import database
from greenlight.keeping import spare, trash

router = APIRouter(prefix="/api")


class Emptied(BaseModel):
    kept: int = Field(description="Canvases that stay, because a job is unsettled or the agent is at work.")
    freed_bytes: int


@router.delete("/trash")
def empty_trash(owner: Owner) -> Emptied:
    """For good. What the canvases cost stays in the ledger."""
    with spare.at_hand(runner.settings):
        with database.writing(owner) as db:
            kept = trash.empty(db)
        return Emptied(kept=kept, freed_bytes=trash.sweep(owner))
