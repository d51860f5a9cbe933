"""What this studio can do, the providers connected to it, and the user's standing choices."""

from fastapi import APIRouter

from greenlight.accounts import connections, preferences
from greenlight.accounts.connections import ConnectionForm
from greenlight.accounts.preferences import Preferences
from greenlight.agent import planners
from greenlight.agent.runner import runner
from greenlight.api.access import Owner
from greenlight.api.views.studio import StudioView, studio_view
from greenlight.core.database import database
from greenlight.core.errors import NotFound
from greenlight.core.wording import Key
from greenlight.generation import catalogue

router = APIRouter(prefix="/api")


@router.get("/studio")
def read_studio(owner: Owner) -> StudioView:
    with database.reading(owner) as db:
        studio = studio_view(db, runner.settings)
    if not studio.guided:
        planners.load_chat()  # Someone has opened the studio, and is about to type.
    return studio


@router.put("/connections/{provider}")
def connect(owner: Owner, provider: Key, form: ConnectionForm) -> StudioView:
    if listing := catalogue.listings().get(provider):
        catalogue.check_priced(listing, form)
    elif not provider.startswith(planners.CHAT):
        raise NotFound("There is no such provider.")
    with database.writing(owner) as db:
        connections.save(db, provider, form)
        return studio_view(db, runner.settings)


@router.post("/connections/{provider}/choose")
def choose_model(owner: Owner, provider: Key) -> StudioView:
    """It answers from the next step on, in every conversation."""
    with database.writing(owner) as db:
        connections.choose(db, provider)
        return studio_view(db, runner.settings)


@router.delete("/connections/{provider}")
def disconnect(owner: Owner, provider: str) -> StudioView:
    with database.writing(owner) as db:
        if connection := connections.find(db, provider):
            db.delete(connection)
        return studio_view(db, runner.settings)


@router.put("/preferences")
def save_preferences(owner: Owner, form: Preferences) -> StudioView:
    with database.writing(owner) as db:
        preferences.save(db, form)
        return studio_view(db, runner.settings)
