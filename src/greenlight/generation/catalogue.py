"""The models that a user can really call, with their limits and prices."""

from dataclasses import dataclass

from sqlalchemy import select

from greenlight.accounts.connections import Connection, ConnectionForm
from greenlight.core.database import Db
from greenlight.core.errors import Problem
from greenlight.generation.pricing import Tariff
from greenlight.generation.providers.interface import Abilities, Listing, providers


@dataclass(frozen=True)
class Model:
    name: str
    provider: str
    address: str
    can: Abilities
    tariff: Tariff


def listings() -> dict[str, Listing]:
    return {name: provider.listing for name, provider in providers().items() if provider.listing}


def connected(db: Db) -> list[Model]:
    listed, models = listings(), []
    for each in db.all(select(Connection).where(Connection.provider.in_(listed)).order_by(Connection.created_at)):
        can = listed[each.provider].models.get(each.model, listed[each.provider].usual)
        unit = "second" if can.kind == "video" else "result"
        own = Tariff(currency=each.price.currency, rates={unit: each.price.micros}) if each.price else None
        if tariff := own or can.tariff:
            models.append(Model(each.model, each.provider, each.base_url, can, tariff))
    return models


def check_priced(listing: Listing, form: ConnectionForm) -> None:
    if not form.price and not listing.models.get(form.model, listing.usual).tariff:
        en, zh = ("second", "每秒") if listing.usual.kind == "video" else ("picture", "每张图")
        raise Problem(
            f"Greenlight has no price for {form.model}. Enter what one {en} costs, so that it can be quoted.",
            f"Greenlight 没有 {form.model} 的价格。请填写{zh}的费用，以便报价。",
        )
