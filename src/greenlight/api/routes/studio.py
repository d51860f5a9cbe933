"""What this studio can do, and the providers connected to it."""

from fastapi import APIRouter
from pydantic import BaseModel, Field
from sqlalchemy import select

from greenlight.accounts import connections
from greenlight.accounts.connections import Connection, ConnectionForm
from greenlight.agent import planners
from greenlight.agent.loop import runner
from greenlight.api.access import Owner
from greenlight.core.database import Db, database
from greenlight.core.errors import NotFound
from greenlight.core.money import Money
from greenlight.core.wording import Words
from greenlight.generation import catalogue
from greenlight.media.posters.layout import COMPOSITIONS, SIZES, Composition, Ratio

router = APIRouter(prefix="/api")


class ConnectionView(BaseModel):
    """A key goes in and never comes back."""

    base_url: str
    model: str
    has_key: bool
    vision: bool
    price: Money | None
    from_environment: bool


class StudioView(BaseModel):
    guided: bool = Field(description="No chat model is connected.")
    connections: dict[str, ConnectionView] = Field(description="By provider: `openai-chat`, `openai-images`.")
    priced_models: dict[str, list[str]] = Field(description="By provider. Any other model needs a price.")
    compositions: dict[Composition, Words]
    ratios: list[Ratio]


@router.get("/studio")
def read_studio(owner: Owner) -> StudioView:
    with database.reading(owner) as db:
        return _studio_view(db)


@router.put("/connections/{provider}")
def connect(owner: Owner, provider: str, form: ConnectionForm) -> StudioView:
    if provider in catalogue.LISTINGS:
        catalogue.check_priced(provider, form)
    elif provider != planners.CHAT:
        raise NotFound("There is no such provider.")
    with database.writing(owner) as db:
        connections.save(db, provider, form)
        return _studio_view(db)


@router.delete("/connections/{provider}")
def disconnect(owner: Owner, provider: str) -> StudioView:
    with database.writing(owner) as db:
        if connection := connections.find(db, provider):
            db.delete(connection)
        return _studio_view(db)


def _studio_view(db: Db) -> StudioView:
    connected = {
        each.provider: ConnectionView(
            base_url=each.base_url,
            model=each.model,
            has_key=bool(each.sealed_key),
            vision=each.vision,
            price=each.price,
            from_environment=False,
        )
        for each in db.all(select(Connection))
    }
    if planners.CHAT not in connected and (chat := planners.from_environment(runner.settings)):
        connected[planners.CHAT] = ConnectionView(
            base_url=chat.endpoint.base_url,
            model=chat.model,
            has_key=bool(chat.endpoint.key),
            vision=chat.vision,
            price=None,
            from_environment=True,
        )
    return StudioView(
        guided=planners.CHAT not in connected,
        connections=connected,
        priced_models={provider: list(listing.tariffs) for provider, listing in catalogue.LISTINGS.items()},
        compositions=COMPOSITIONS,
        ratios=list(SIZES),
    )
