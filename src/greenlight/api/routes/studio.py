"""What this studio can do, and the user's standing choices."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from greenlight.accounts import preferences
from greenlight.accounts.preferences import Preferences
from greenlight.agent import planners
from greenlight.agent.runner import runner
from greenlight.api.access import Owner
from greenlight.api.views.studio import StudioView, studio_view
from greenlight.core.database import database
from greenlight.core.errors import Forbidden, NotFound
from greenlight.core.wording import Line
from greenlight.media.posters.layout import read_pixels

router = APIRouter(prefix="/api")


class ChatModelForm(BaseModel, extra="forbid"):
    name: Line = Field(description="A member may leave it empty, for guided mode.")


@router.get("/studio")
def read_studio(owner: Owner) -> StudioView:
    with database.reading(owner) as db:
        planners.prepare(db, runner.settings)  # Someone has opened the studio, and is about to type.
        return studio_view(db, runner.settings)


@router.get("/poster-size")
def read_poster_size(typed: Line) -> str | None:
    """A size as it was typed, in the form that a layout's `pixels` takes. Null for a blank."""
    return read_pixels(typed)


@router.put("/chat-model")
def choose_model(owner: Owner, form: ChatModelForm) -> StudioView:
    """It answers from the next step on, in every conversation."""
    with database.writing(owner) as db:
        preferences.pick_chat_model(db, form.name)
        studio = studio_view(db, runner.settings)
        if (why := studio.guided_because) and form.name != planners.GUIDED:
            raise Forbidden.saying(why)
        if (studio.chat_model or planners.GUIDED) != form.name:
            raise NotFound("That model is not connected.", "这个模型尚未连接。")
        return studio


@router.put("/preferences")
def save_preferences(owner: Owner, form: Preferences) -> StudioView:
    with database.writing(owner) as db:
        preferences.save(db, form)
        return studio_view(db, runner.settings)
