"""The image models that a user can really call, with their limits and prices."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files

from pydantic import BaseModel, TypeAdapter
from sqlalchemy import select

from greenlight.accounts.connections import Connection, ConnectionForm
from greenlight.core.database import Db
from greenlight.core.errors import Problem
from greenlight.core.money import Money
from greenlight.generation.pricing import Tariff
from greenlight.media.posters.layout import Ratio


class Listing(BaseModel):
    max_references: int
    max_prompt_characters: int
    sizes: dict[Ratio, tuple[int, int]]
    tariffs: dict[str, Tariff]


LISTINGS = TypeAdapter(dict[str, Listing]).validate_python(
    tomllib.loads(files(__package__).joinpath("catalogue.toml").read_text(encoding="utf-8"))
)


@dataclass(frozen=True)
class Model:
    name: str
    provider: str
    address: str
    limits: Listing
    price: Money | Tariff


def connected(db: Db) -> list[Model]:
    connections = db.all(select(Connection).where(Connection.provider.in_(LISTINGS)).order_by(Connection.created_at))
    return [
        Model(each.model, each.provider, each.base_url, LISTINGS[each.provider], price)
        for each in connections
        if (price := each.price or LISTINGS[each.provider].tariffs.get(each.model))
    ]


def check_priced(provider: str, form: ConnectionForm) -> None:
    if not form.price and form.model not in LISTINGS[provider].tariffs:
        raise Problem(
            f"Greenlight has no price for {form.model}. Enter what one picture costs, so that it can be quoted.",
            f"Greenlight 没有 {form.model} 的价格。请填写每张图的费用，以便报价。",
        )
