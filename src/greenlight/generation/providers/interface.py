"""What a provider does, and the ways in which asking it can end."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from importlib.metadata import entry_points

from pydantic import BaseModel, ValidationError

from greenlight.accounts.endpoints import Endpoint
from greenlight.core.errors import Problem
from greenlight.core.wording import Words
from greenlight.generation.models import Abilities, Model
from greenlight.generation.pricing import Usage
from greenlight.generation.requests import Request
from greenlight.media.posters.layout import Ratio

# The longest edge of a reference as it is sent.
REFERENCE_PIXELS = 2048
# A little under the real figure for English and about right for Chinese, so estimates err upwards.
BYTES_A_TOKEN = 3
# How far a provider's clock may be from ours, when a look-up goes by time.
CLOCK_SLACK_SECONDS = 300


@dataclass(frozen=True)
class Call:
    job_id: str
    request: Request
    endpoint: Endpoint
    sent_at: datetime
    # For a look-up: the remote ids of other jobs, which cannot be this one.
    taken: Collection[str | None] = ()
    # For a built-in renderer to call from its thread, with 0 to 1. It raises `Refused` once the user has cancelled.
    progress: Callable[[float], None] = lambda _: None


@dataclass(frozen=True)
class Accepted:
    """The provider is working on it."""

    remote_id: str
    # False if a look-up can only guess that this is our request. The user then decides.
    exact: bool = True


@dataclass(frozen=True)
class Made:
    """The result itself, or where to download it."""

    data: bytes = b""
    url: str | None = None
    usage: Usage | None = None


class Setback(Exception):
    def __init__(self, en: str, zh: str) -> None:
        self.words = Words(en=en, zh=zh)


class NotSent(Setback):
    """Proof that nothing was accepted, for a reason that may pass. Only this lets a job be sent again."""


class Refused(Setback):
    """The provider said no, or gave up, and charges nothing."""


class Barred(Refused):
    """Every other request would be refused too: the key is wrong, or its credit is spent."""


class Unknown(Setback):
    """It may have been made and charged."""


class Options(BaseModel, extra="forbid", strict=True):
    """What a provider reads from `Model.options`."""


class Provider(ABC):
    """One shape of API."""

    # What a model of this shape can usually do, for each kind that it makes. A built-in renderer has no models.
    usual: Sequence[Abilities] = ()
    options: type[Options] | None = None
    # Any units of `pricing.UNITS` that it counts in tokens.
    token_units: Sequence[str] = ()
    concurrency = 4
    # After this a running job shows as overdue, and is polled seldom.
    patience_seconds: float = 20 * 60
    poll_seconds: float = 3

    @property
    def can_look_up(self) -> bool:
        return type(self).look_up is not Provider.look_up

    def check(self, model: Model) -> None:
        """Raises a `Problem` if a model that is being saved has options that cannot work."""
        try:
            if self.options:
                self.options.model_validate(model.options)
        except ValidationError as error:
            name = error.errors()[0]["loc"][0]
            raise Problem(f"{model.name} has a wrong option: {name}.", f"{model.name} 的选项 {name} 有误。") from None

    def expected_usage(self, request: Request) -> Usage:
        sent = {"reference": len(request.references), "character": len(request.prompt)}
        return {"result": 1, "second": request.duration or 0} | sent

    @abstractmethod
    async def submit(self, call: Call, references: list[bytes]) -> Made | Accepted:
        """Called once for each approved item, and again only after it has raised `NotSent`."""

    async def poll(self, call: Call, remote_id: str) -> Made | None:
        """None while it runs. `Refused` or `Unknown` ends the job; after any other error it is polled again."""
        raise NotImplementedError

    async def look_up(self, call: Call) -> Accepted | None:
        """Searches for a request whose answer was lost. None proves nothing; `Refused` vouches that it never came."""
        return None

    async def cancel(self, call: Call, remote_id: str) -> bool:
        """True only if the provider has stopped and will not charge."""
        return False


def every_ratio(*upright: tuple[int, int]) -> dict[Ratio, tuple[int, int]]:
    """Sizes for all our ratios, from those for 1:1, 3:4, 4:5, 9:16 and 2:3."""
    ratios: tuple[Ratio, ...] = ("1:1", "3:4", "4:5", "9:16", "2:3")
    sizes = dict(zip(ratios, upright, strict=True))
    return sizes | {"16:9": sizes["9:16"][::-1], "4:3": sizes["3:4"][::-1], "3:2": sizes["2:3"][::-1]}


@cache
def providers() -> dict[str, Provider]:
    """Providers register through an entry point, the built-in ones too."""
    return {entry.name: entry.load()() for entry in entry_points(group="greenlight.providers")}
