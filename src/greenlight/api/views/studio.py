"""What this studio can do for the user who asks."""

from pydantic import Field

from greenlight.accounts import preferences
from greenlight.accounts.preferences import Preferences
from greenlight.agent import planners
from greenlight.api.views.accounts import AccountView, account_view
from greenlight.api.views.nodes import View
from greenlight.canvas.recipes import Quality
from greenlight.core.settings import Settings
from greenlight.core.transaction import Db
from greenlight.core.wording import Words
from greenlight.generation import connections
from greenlight.generation.models import CHAT, Model
from greenlight.ledger import limits
from greenlight.ledger.limits import Allowance
from greenlight.media.posters.layout import SIZES, Ratio


class ModelView(View):
    name: str
    kind: str
    ratios: list[Ratio]
    qualities: list[Quality]
    seconds: list[int] = Field(description="Each length of clip that it makes.")
    voices: list[str]
    frames: int
    vision: bool


class StudioView(View):
    account: AccountView
    guided: bool = Field(description="No chat model answers.")
    guided_because: Words | None = Field(description="For a member: why not, and whom to ask.")
    chat_model: str | None = Field(description="The one that answers.")
    models: list[ModelView] = Field(description="All that are connected, chat models too.")
    ratios: list[Ratio]
    preferences: Preferences
    allowances: list[Allowance]


def studio_view(db: Db, settings: Settings) -> StudioView:
    models = [each.model for each in connections.connected(db, CHAT, "image", "video", "audio")]
    chat = planners.chosen(db) or planners.from_environment(settings)
    if chat and chat.model not in models:
        models.append(chat.model)
    because = planners.why_guided(db, settings)
    return StudioView(
        account=account_view(db),
        guided=bool(because) or not chat,
        guided_because=because,
        chat_model=chat.model.name if chat and not because else None,
        models=list(map(_model_view, models)),
        ratios=list(SIZES),
        preferences=preferences.read(db),
        allowances=limits.allowances(db),
    )


def _model_view(model: Model) -> ModelView:
    listed = {"ratios": list(model.sizes), "qualities": list(model.qualities)}
    return ModelView.model_validate(dict(model) | listed | {"seconds": model.seconds.choices if model.seconds else []})
