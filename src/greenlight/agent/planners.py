"""Who decides: the chat model from Settings, else the one from the environment, else the guided planner."""

import asyncio
import gc
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module
from types import ModuleType

from greenlight.accounts import preferences, users
from greenlight.accounts.endpoints import Endpoint, api_root, clean_key
from greenlight.agent import dialects
from greenlight.agent.context import Planner
from greenlight.agent.guided.planner import GuidedPlanner
from greenlight.core.errors import Problem
from greenlight.core.settings import Settings
from greenlight.core.transaction import Db
from greenlight.core.wording import Words
from greenlight.generation import catalogue, connections
from greenlight.generation.connections import Connected
from greenlight.generation.models import CHAT, Model
from greenlight.ledger.chat import TokenPrices, why_barred

# What a member picks in place of a model, as when their allowance is used up.
GUIDED = ""
# A whole reply may take this many times the longest silence.
LONGEST_REPLY = 5
# The dialects of servers on the user's own machines, which cost nothing.
LOCAL = ("ollama", "llama-server")

_importer = ThreadPoolExecutor(1)


@dataclass(frozen=True)
class ChatChoice:
    endpoint: Endpoint
    dialect: str
    model: Model
    timeout_seconds: float

    @property
    def prices(self) -> TokenPrices | None:
        return _prices(self.model, self.dialect)


def _prices(model: Model, dialect: str) -> TokenPrices | None:
    if model.tariff and model.tariff.rates:
        return TokenPrices(currency=model.tariff.currency, **model.tariff.at("medium").rates)
    return TokenPrices(currency="USD", input=0, output=0) if dialect in LOCAL else None


def chosen(db: Db) -> Connected | None:
    """The one that this user picked, or else the first that they may use."""
    found = connections.connected(db, CHAT)
    picked = preferences.chat_model(db) if found[1:] else None

    def is_barred(each: Connected) -> bool:
        dialect = _dialect(each.connection.service, each.connection.base_url)
        return not users.current(db).is_admin and bool(why_barred(db, _prices(each.model, dialect)))

    return min(found, key=lambda each: (each.model.name != picked, is_barred(each)), default=None)


def choose(db: Db, settings: Settings) -> ChatChoice | None:
    if not (saved := chosen(db)):
        return from_environment(settings)
    dialect = _dialect(saved.connection.service, saved.connection.base_url)
    return ChatChoice(saved.connection.endpoint(), dialect, saved.model, settings.chat_timeout_seconds)


def choose_for_user(db: Db, settings: Settings) -> ChatChoice | None:
    if why_guided(db, settings) or not (choice := choose(db, settings)):
        return None
    return replace(choice, endpoint=choice.endpoint.as_known_to(users.current(db), choice.model.name))


def why_guided(db: Db, settings: Settings) -> Words | None:
    """For a member alone, who cannot connect a model and must be told whom to ask."""
    if users.current(db).is_admin:
        return None
    if preferences.chat_model(db) == GUIDED:
        return Words(en="You picked guided mode in the model menu.", zh="你在模型菜单里选择了引导模式。")
    # A key that cannot be read is reported when it is needed.
    with suppress(Problem):
        if choice := choose(db, settings):
            return why_barred(db, choice.prices)
        admins = users.whom_to_ask(db)
        return Words(en=f"No chat model is connected. Ask {admins.en}.", zh=f"还没有连接对话模型，请联系{admins.zh}。")
    return None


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
    return ChatChoice(endpoint, _dialect("compatible", endpoint.base_url), model, settings.chat_timeout_seconds)


@cache
def _dialect(service: str, base_url: str) -> str:
    """A hosted service is spoken to in its own way, however its address was entered."""
    known = (each for each in catalogue.services().values() if each.keys_at and base_url in each.addresses)
    found = next(known, None) if service == "compatible" else catalogue.service(service)
    return (found and found.dialect) or "compatible"


def prepare(db: Db, settings: Settings) -> None:
    """Starts to load what the next message will need."""
    if saved := chosen(db):
        load_chat(_dialect(saved.connection.service, saved.connection.base_url))
    elif choice := from_environment(settings):
        load_chat(choice.dialect)


async def planner_for(choice: ChatChoice | None, guided_because: Words | None = None) -> Planner:
    if not choice:
        return GuidedPlanner(guided_because)
    loading = load_chat(choice.dialect)
    chat = loading.result() if loading.done() else await asyncio.shield(asyncio.wrap_future(loading))
    planner: Planner = chat.ChatModel(choice)
    return planner


@cache
def load_chat(dialect: str) -> Future[ModuleType]:
    """The chat libraries take a second to import, which guided mode need not spend and nothing should block on."""
    return _importer.submit(_import_chat, dialect)


def _import_chat(dialect: str) -> ModuleType:
    dialects.load(dialect)
    chat = import_module("greenlight.agent.chat")
    # As at start-up: each full collection would pause to walk what they leave behind.
    gc.freeze()
    return chat
