"""Who decides: the chat model from Settings, else the one from the environment, else the guided planner."""

from dataclasses import dataclass

from greenlight.accounts import connections
from greenlight.accounts.connections import Endpoint
from greenlight.core.database import Db
from greenlight.core.errors import Problem
from greenlight.core.settings import Settings

CHAT = "openai-chat"
# A whole reply may take this many times the longest silence.
LONGEST_REPLY = 5


@dataclass(frozen=True)
class ChatChoice:
    endpoint: Endpoint
    model: str
    vision: bool
    timeout_seconds: float


def choose(db: Db, settings: Settings) -> ChatChoice | None:
    if saved := connections.find(db, CHAT):
        return ChatChoice(saved.endpoint(), saved.model, saved.vision, settings.chat_timeout_seconds)
    return from_environment(settings)


def from_environment(settings: Settings) -> ChatChoice | None:
    if not settings.chat_base_url and not settings.chat_model:
        return None
    if not settings.chat_base_url or not settings.chat_model:
        raise Problem(
            "Set both GREENLIGHT_CHAT_BASE_URL and GREENLIGHT_CHAT_MODEL, or neither.",
            "GREENLIGHT_CHAT_BASE_URL 和 GREENLIGHT_CHAT_MODEL 需要同时设置。",
        )
    endpoint = Endpoint(connections.api_root(settings.chat_base_url), connections.clean_key(settings.chat_api_key))
    return ChatChoice(endpoint, settings.chat_model, settings.chat_vision, settings.chat_timeout_seconds)
