"""A conversation's tasks, and editing their briefs."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from greenlight.agent.runner import runner
from greenlight.api.access import Owner
from greenlight.api.views.tasks import DossierView, dossier_view
from greenlight.core.database import database
from greenlight.core.wording import Key, Line, Sentence
from greenlight.creation import decisions
from greenlight.creation.conversations import Task

router = APIRouter(prefix="/api")


class FieldForm(BaseModel, extra="forbid", str_strip_whitespace=True):
    key: Key
    label: Line = ""
    value: Sentence = Field(description="Empty removes the field.")
    base: str | None = Field(description="The id of the revision that the user saw; null for a new field.")


@router.get("/conversations/{conversation_id}/dossier")
def read_dossier(owner: Owner, conversation_id: str) -> DossierView:
    with database.reading(owner) as db:
        return dossier_view(db, conversation_id)


@router.post("/tasks/{task_id}/brief", status_code=204)
def edit_brief(owner: Owner, task_id: str, form: FieldForm) -> None:
    """The agent sees the edit at its next step. An open proposal that rests on the old value goes back to it."""
    with database.writing(owner) as db:
        task = db.require(Task, task_id)
        if decisions.edit_brief(db, task, form.key, form.label, form.value, form.base):
            runner.advance(db, task)
