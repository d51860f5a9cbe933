"""Importing a ComfyUI workflow."""

from typing import Annotated

from fastapi import APIRouter, Form, UploadFile
from pydantic import TypeAdapter, ValidationError

from greenlight.api.access import ADMINS_ONLY
from greenlight.core.errors import Problem
from greenlight.generation.providers import drafting
from greenlight.generation.providers.drafting import WorkflowDraft
from greenlight.generation.providers.workflows import Mark

router = APIRouter(prefix="/api/connections", dependencies=[ADMINS_ONLY])

Marks = Annotated[str | None, Form(description="As JSON, in place of the guess. Send the file again when they change.")]


@router.post("/workflow")
def read_workflow(file: UploadFile, marks: Marks = None) -> WorkflowDraft:
    """Saves nothing: the draft's model is saved with its connection, like any other."""
    try:
        given = TypeAdapter(dict[str, Mark]).validate_json(marks) if marks else None
    except ValidationError:
        raise Problem("The marks must be a JSON object that gives a mark for each input's id.") from None
    return drafting.draft(file.filename or "", file.file.read(drafting.MOST_BYTES + 1), given)
