"""What is connected and what could be, as clients see it. A key goes in and never comes back."""

from pydantic import Field

from greenlight.api.views.nodes import View
from greenlight.core.money import SIGNS
from greenlight.core.transaction import Db
from greenlight.core.wording import Words
from greenlight.generation import catalogue, connections
from greenlight.generation.models import Abilities, Model
from greenlight.generation.pricing import UNITS


class ConnectionView(View):
    id: str
    service: str
    base_url: str
    has_key: bool
    models: list[Model]


class Template(View):
    """Where a model that the user adds starts from."""

    provider: str
    usual: Abilities
    units: list[str] = Field(description="What its price can be for, the usual one first.")


class ServiceView(View):
    name: str
    title: Words
    addresses: list[str]
    keys_at: str | None
    models: list[Model]
    templates: list[Template]


class CatalogueView(View):
    connections: list[ConnectionView]
    services: list[ServiceView]
    units: dict[str, Words]
    signs: dict[str, str] = Field(description="By currency. Any other is written with its code.")


def catalogue_view(db: Db) -> CatalogueView:
    return CatalogueView(
        connections=[ConnectionView.model_validate(each) for each in connections.listed(db)],
        services=[
            ServiceView(**dict(service), name=name, templates=_templates(service))
            for name, service in catalogue.services().items()
        ],
        units={name: unit.title for name, unit in UNITS.items()},
        signs=SIGNS,
    )


def _templates(service: catalogue.Service) -> list[Template]:
    return [
        Template(provider=provider, usual=usual, units=catalogue.units(provider, usual.kind))
        for provider in service.shapes
        for usual in catalogue.usual(provider)
    ]
