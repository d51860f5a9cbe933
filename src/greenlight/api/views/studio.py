"""The studio's set-up as clients see it. A key goes in and never comes back."""

from pydantic import Field
from sqlalchemy import select

from greenlight.accounts import preferences
from greenlight.accounts.connections import Connection, TokenPrices
from greenlight.accounts.preferences import Preferences
from greenlight.agent import planners
from greenlight.api.views.nodes import View
from greenlight.canvas.recipes import Quality
from greenlight.core.database import Db
from greenlight.core.money import Money
from greenlight.core.settings import Settings
from greenlight.core.wording import Words
from greenlight.generation import catalogue
from greenlight.generation.requests import MediaKind
from greenlight.ledger import limits
from greenlight.ledger.limits import Allowance
from greenlight.media.posters.layout import COMPOSITIONS, SIZES, Composition, Ratio


class ConnectionView(View):
    base_url: str
    model: str
    has_key: bool
    vision: bool
    window_tokens: int
    token_prices: TokenPrices | None
    price: Money | None
    from_environment: bool = False


class ProviderView(View):
    name: str
    title: str
    kind: MediaKind
    address: str
    priced_models: list[str] = Field(description="Any other model needs a price for one picture or second.")


class ModelView(View):
    name: str
    kind: MediaKind
    ratios: list[Ratio]
    qualities: list[Quality]
    seconds: list[int] | None = Field(description="The shortest and longest clip.")
    takes_frames: bool


class StudioView(View):
    guided: bool = Field(description="No chat model is connected.")
    connections: dict[str, ConnectionView] = Field(description="By provider; chat models begin with `openai-chat`.")
    chat_models: list[str] = Field(description="Those keys, oldest first.")
    chat_model: str | None = Field(description="The one that answers.")
    providers: list[ProviderView]
    models: list[ModelView] = Field(description="The connected image and video models.")
    compositions: dict[Composition, Words]
    ratios: list[Ratio]
    preferences: Preferences
    allowances: list[Allowance]


def studio_view(db: Db, settings: Settings) -> StudioView:
    connected = {
        each.provider: ConnectionView.model_validate(each)
        for each in db.all(select(Connection).order_by(Connection.created_at))
    }
    chosen = planners.chosen(db)
    if not chosen and (chat := planners.from_environment(settings)):
        connected[planners.CHAT] = ConnectionView(
            base_url=chat.endpoint.base_url,
            model=chat.model,
            has_key=bool(chat.endpoint.key),
            vision=chat.vision,
            window_tokens=chat.window_tokens,
            token_prices=None,
            price=None,
            from_environment=True,
        )
    chat_models = [name for name in connected if name.startswith(planners.CHAT)]
    return StudioView(
        guided=not chat_models,
        chat_models=chat_models,
        chat_model=chosen.provider if chosen else next(iter(chat_models), None),
        connections=connected,
        providers=[
            ProviderView(
                name=name,
                title=listing.title,
                kind=listing.usual.kind,
                address=listing.address,
                priced_models=[model for model, can in listing.models.items() if can.tariff],
            )
            for name, listing in catalogue.listings().items()
        ],
        models=[
            ModelView(
                name=model.name,
                kind=model.can.kind,
                ratios=list(model.can.sizes),
                qualities=list(model.can.qualities),
                seconds=list(model.can.seconds) if model.can.seconds else None,
                takes_frames=model.can.takes_frames,
            )
            for model in catalogue.connected(db)
        ],
        compositions=COMPOSITIONS,
        ratios=list(SIZES),
        preferences=preferences.read(db),
        allowances=limits.allowances(db),
    )
