"""Who decides: the chat model from Settings, else the one from the environment, else the guided planner."""

import asyncio
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from types import ModuleType

from sqlalchemy import select

from greenlight.accounts import connections
from greenlight.accounts.connections import Connection, Endpoint, TokenPrices
from greenlight.agent.context import Planner
from greenlight.agent.guided.planner import GuidedPlanner
from greenlight.core.database import Db
from greenlight.core.errors import Problem
from greenlight.core.settings import Settings

# A chat connection is called this, with any ending.
CHAT = "openai-chat"
# A whole reply may take this many times the longest silence.
LONGEST_REPLY = 5


@dataclass(frozen=True)
class ChatChoice:
    endpoint: Endpoint
    model: str
    vision: bool
    window_tokens: int
    prices: TokenPrices | None
    timeout_seconds: float


def chosen(db: Db) -> Connection | None:
    saved = select(Connection).where(Connection.provider.startswith(CHAT))
    return db.scalar(saved.order_by(Connection.chosen_at.desc()).limit(1))


def choose(db: Db, settings: Settings) -> ChatChoice | None:
    if not (saved := chosen(db)):
        return from_environment(settings)
    return ChatChoice(
        saved.endpoint(),
        saved.model,
        saved.vision,
        saved.window_tokens,
        saved.token_prices,
        settings.chat_timeout_seconds,
    )


def from_environment(settings: Settings) -> ChatChoice | None:
    if not settings.chat_base_url and not settings.chat_model:
        return None
    if not settings.chat_base_url or not settings.chat_model:
        raise Problem(
            "Set both GREENLIGHT_CHAT_BASE_URL and GREENLIGHT_CHAT_MODEL, or neither.",
            "GREENLIGHT_CHAT_BASE_URL 和 GREENLIGHT_CHAT_MODEL 需要同时设置。",
        )
    endpoint = Endpoint(connections.api_root(settings.chat_base_url), connections.clean_key(settings.chat_api_key))
    return ChatChoice(
        endpoint,
        settings.chat_model,
        settings.chat_vision,
        settings.chat_window_tokens,
        None,
        settings.chat_timeout_seconds,
    )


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
