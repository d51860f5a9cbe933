"""The services that can be connected, read from the TOML files of each package that registers some."""

import tomllib
from functools import cache
from importlib.metadata import entry_points
from importlib.resources import files
from typing import Any
from urllib.parse import urlsplit

from pydantic import BaseModel, Field

from greenlight.accounts.endpoints import api_root
from greenlight.core.errors import NotFound
from greenlight.core.wording import Words
from greenlight.generation.models import CHAT, Abilities, Model
from greenlight.generation.providers.interface import providers


class Service(BaseModel, extra="forbid"):
    title: Words
    addresses: list[str] = Field(description="The usual one first, then other regions. Empty if it has none.")
    aliases: list[str] = Field([], description="Paths that people paste for its root.")
    keys_at: str | None = Field(None, description="The page where a key is made. Null if it may need none.")
    key_header: str | None = None
    probe: str = Field("/models", description="A free request that fails with a wrong key.")
    listing: str | None = Field(None, description="Where its models are listed, if that is not the probe.")
    probe_headers: dict[str, str] = {}
    dialect: str | None = Field(None, description="How its chat models are spoken to. Null if it has none.")
    providers: list[str] = Field([], description="The shapes of API by which its other models are called.")
    models: list[Model] = []

    @property
    def shapes(self) -> list[str]:
        return [CHAT, *self.providers] if self.dialect else self.providers

    def root(self, address: str) -> str:
        return api_root(address, urlsplit(self.addresses[0]).path if self.addresses else "/v1", self.aliases)


@cache
def services() -> dict[str, Service]:
    """By file name."""
    found = (file for entry in entry_points(group="greenlight.services") for file in files(entry.module).iterdir())
    return {
        file.name.removesuffix(".toml"): _service(tomllib.loads(file.read_text(encoding="utf-8")))
        for file in sorted(found, key=lambda file: file.name)
        if file.name.endswith(".toml")
    }


def service(name: str) -> Service:
    if name not in services():
        raise NotFound(f"No service called {name} is installed.", f"没有安装名为 {name} 的服务。")
    return services()[name]


def usual(provider: str) -> list[Abilities]:
    """One for each kind that it makes: where a listed model starts from, and one that the user adds."""
    return [Abilities(kind="chat")] if provider == CHAT else list(providers()[provider].usual)


def units(provider: str, kind: str) -> list[str]:
    """What it counts, and so what a price can be for."""
    if provider == CHAT:
        return ["input", "output", "cached"]
    by_kind = {"image": ["result", "reference"], "video": ["second", "result"], "audio": ["character", "result"]}
    return [*by_kind[kind], *providers()[provider].token_units]


def _service(data: dict[str, Any]) -> Service:
    """In the file, a model gives only what differs from its provider's usual."""
    listed = data.get("models", {}).items()
    models = [usual(own["provider"])[0].model_dump() | own | {"name": name} for name, own in listed]
    return Service.model_validate(data | {"models": models})
