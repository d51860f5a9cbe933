"""What a provider is given, and the four ways in which a submit can end."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from pydantic import BaseModel

from greenlight.accounts.connections import Endpoint
from greenlight.core.wording import Words
from greenlight.generation.pricing import Tokens
from greenlight.generation.requests import Request


class Delivered(BaseModel, ser_json_bytes="base64", val_json_bytes="base64"):
    data: bytes
    usage: Tokens | None = None


class Undelivered(Exception):
    def __init__(self, en: str, zh: str) -> None:
        self.words = Words(en=en, zh=zh)


class NotSent(Undelivered):
    """Proof that nothing was accepted, for a reason that may pass. Only this lets a job be sent again."""


class Refused(Undelivered):
    """The provider said no, and charges nothing."""


class Unknown(Undelivered):
    """It may have been made and charged."""


@dataclass(frozen=True)
class Provider:
    # Takes the request, its references' original files, and the connection (None for a built-in renderer).
    submit: Callable[[Request, list[bytes], Endpoint | None], Awaitable[Delivered]]
    concurrency: int
