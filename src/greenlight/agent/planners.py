"""Who decides: the chat model from Settings, else the one from the environment, else the guided planner."""

import asyncio
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from types import ModuleType

from greenlight.accounts import preferences
from greenlight.accounts.endpoints import Endpoint, api_root, clean_key
from greenlight.agent.context import Planner
from greenlight.agent.guided.planner import GuidedPlanner
from greenlight.core.database import Db
from greenlight.core.errors import Problem
from greenlight.core.settings import Settings
from greenlight.generation import catalogue, connections
from greenlight.generation.connections import Connected
from greenlight.generation.models import CHAT, Model
from greenlight.ledger.chat import TokenPrices

# A whole reply may take this many times the longest silence.
LONGEST_REPLY = 5


@dataclass(frozen=True)
class ChatChoice:
    endpoint: Endpoint
    dialect: str
    model: Model
    timeout_seconds: float

    @property
    def prices(self) -> TokenPrices | None:
        tariff = self.model.tariff
        return TokenPrices(currency=tariff.currency, **tariff.at("medium").rates) if tariff and tariff.rates else None


def chosen(db: Db) -> Connected | None:
    """The one that this user picked, or else the first."""
    found = connections.connected(db, CHAT)
    picked = preferences.chat_model(db) if found[1:] else None
    return min(found, key=lambda each: each.model.name != picked, default=None)


def choose(db: Db, settings: Settings) -> ChatChoice | None:
    if not (saved := chosen(db)):
        return from_environment(settings)
    dialect = catalogue.service(saved.connection.service).dialect or ""
    return ChatChoice(saved.connection.endpoint(), dialect, saved.model, settings.chat_timeout_seconds)


def from_environment(settings: Settings) -> ChatChoice | None:
    if not settings.chat_base_url and not settings.chat_model:
        return None
    if not settings.chat_base_url or not settings.chat_model:
        raise Problem(
            "Set both GREENLIGHT_CHAT_BASE_URL and GREENLIGHT_CHAT_MODEL, or neither.",
            "GREENLIGHT_CHAT_BASE_URL 和 GREENLIGHT_CHAT_MODEL 需要同时设置。",
        )
    model = Model(kind="chat", provider=CHAT, name=settings.chat_model)
    model.vision, model.window_tokens = settings.chat_vision, settings.chat_window_tokens
    endpoint = Endpoint(api_root(settings.chat_base_url), clean_key(settings.chat_api_key))
    return ChatChoice(endpoint, "compatible", model, settings.chat_timeout_seconds)


async def planner_for(choice: ChatChoice | None) -> Planner:
    if not choice:
        return GuidedPlanner()
    loading = load_chat()
    chat = loading.result() if loading.done() else await asyncio.shield(asyncio.wrap_future(loading))
    planner: Planner = chat.ChatModel(choice)
    return planner


@cache
def load_chat() -> Future[ModuleType]:
    """The chat libraries take a second to import, which guided mode need not spend and nothing should block on."""
    return ThreadPoolExecutor(1).submit(import_module, "greenlight.agent.chat")
