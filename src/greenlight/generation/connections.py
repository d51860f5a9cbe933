"""The services that the studio is connected to: address, key, and the models whose prices were confirmed."""

from dataclasses import dataclass

import httpx2
from pydantic import BaseModel, Field, SecretStr
from sqlalchemy import select
from sqlalchemy.orm import Mapped, mapped_column

from greenlight.accounts import preferences
from greenlight.accounts.endpoints import Endpoint, clean_key
from greenlight.accounts.vault import vault
from greenlight.core.errors import Problem
from greenlight.core.tables import Row, Typed
from greenlight.core.transaction import Db
from greenlight.core.wording import Key
from greenlight.generation import catalogue
from greenlight.generation.models import CHAT, Model
from greenlight.generation.providers.interface import providers

MOST_MODELS = 100


class Credentials(BaseModel, extra="forbid"):
    service: Key
    base_url: str = Field(max_length=2000)
    key: SecretStr | None = Field(None, max_length=4000, description="Null keeps the saved key; empty means none.")


class ConnectionForm(Credentials):
    models: list[Model] = Field(max_length=MOST_MODELS, description="Saving them confirms their prices.")


class Connection(Row):
    """Its id is a name, so that the jobs of a service that is connected again find it."""

    __tablename__ = "connections"

    service: Mapped[str]
    base_url: Mapped[str]
    sealed_key: Mapped[str | None]
    # Copies, so that a newer catalogue changes no price unasked.
    models: Mapped[list[Model]] = mapped_column(Typed(list[Model]))

    @property
    def has_key(self) -> bool:
        return self.sealed_key is not None

    def endpoint(self) -> Endpoint:
        key = vault.unseal(self.sealed_key) if self.sealed_key else ""
        return Endpoint(self.base_url, key, catalogue.service(self.service).key_header)


@dataclass(frozen=True)
class Connected:
    connection: Connection
    model: Model


def listed(db: Db) -> list[Connection]:
    # A quote resolves each of its items, and reading these again for each would take most of its time.
    if "connections" not in db.info:
        db.info["connections"] = db.plain.rows(lambda: select(Connection).order_by(Connection.created_at))
    return list(db.info["connections"])


def connected(db: Db, *kinds: str) -> list[Connected]:
    """The user's defaults first. Leaves out the models of a plugin that has been removed."""
    found = [
        Connected(connection, model)
        for connection in listed(db)
        for model in connection.models
        if model.kind in kinds and connection.service in catalogue.services() and model.provider in (CHAT, *providers())
    ]
    defaults = list(preferences.read(db).default_models.values()) if found[1:] else []
    return sorted(found, key=lambda each: each.model.name not in defaults)


def endpoint_for(db: Db, name: str, given: Credentials) -> Endpoint:
    """What saving would use, so that a test tries the very same."""
    service, saved = catalogue.service(given.service), db.find(Connection, name)
    base_url = service.root(given.base_url)
    if given.key is not None or not (saved and saved.has_key):
        return Endpoint(base_url, clean_key(given.key or SecretStr("")), service.key_header)
    if httpx2.URL(base_url).join("/") != httpx2.URL(saved.base_url).join("/"):
        raise Problem(
            "A saved key is never sent to a new host. Paste the key for this address.",
            "已保存的密钥不会发往新的服务器。请粘贴这个地址对应的密钥。",
        )
    return Endpoint(base_url, saved.endpoint().key, service.key_header)


def save(db: Db, name: str, form: ConnectionForm) -> None:
    endpoint = endpoint_for(db, name, form)
    taken = {model.name: each.id for each in listed(db) if each.id != name for model in each.models}
    for model in form.models:
        _check(model, catalogue.service(form.service))
        if model.name in taken:
            raise Problem(
                f"{model.name} is connected already, through {taken[model.name]}. Switch one of the two off.",
                f"{model.name} 已经通过 {taken[model.name]} 连接，请先关闭其中一个。",
            )
        taken[model.name] = name
    connection = db.find(Connection, name) or Connection(id=name)
    connection.service, connection.base_url, connection.models = form.service, endpoint.base_url, form.models
    connection.sealed_key = vault.seal(endpoint.key) if endpoint.key else None
    db.add(connection)
    del db.info["connections"]


def remove(db: Db, name: str) -> None:
    if connection := db.find(Connection, name):
        db.delete(connection)
        db.info.pop("connections", None)


def _check(model: Model, service: catalogue.Service) -> None:
    if model.provider not in service.shapes or all(each.kind != model.kind for each in catalogue.usual(model.provider)):
        raise Problem(f"This service has no {model.kind} models that are called by {model.provider}.")
    if missing := _missing(model):
        raise Problem(f"{model.name} needs {missing[0]}.", f"请填写 {model.name} 的{missing[1]}。")
    if model.provider != CHAT:
        providers()[model.provider].check(model)


def _missing(model: Model) -> tuple[str, str] | None:
    if model.kind in ("image", "video") and not model.sizes:
        return "a ratio", "比例"
    if (model.kind == "video") != bool(model.seconds and model.seconds.choices):
        return "its shortest and longest clip, if it makes video", "最短和最长时长（仅限视频模型）"
    if model.kind == "audio" and not model.voices:
        return "a voice", "音色"
    counted = set(catalogue.units(model.provider, model.kind))
    for priced in (set(model.tariff.at(quality).rates) if model.tariff else set() for quality in model.qualities):
        if model.kind == "chat" and priced and not {"input", "output"} <= priced <= counted:
            return "both an input and an output price, or neither", "输入和输出价格，或者都不填"
        # A rate for something that is never counted would make it look free.
        if model.kind != "chat" and not (priced - {"reference"} and priced <= counted):
            return "a price at each quality, so that it can be quoted (0 if it is free)", "各档价格（免费填 0）"
    return None
