"""Connecting services, with their keys and prices."""

from typing import Annotated

from fastapi import APIRouter, Path

from greenlight.api.access import ADMINS_ONLY, Owner
from greenlight.api.views.connections import CatalogueView, catalogue_view
from greenlight.core.database import database
from greenlight.generation import catalogue, connections, probing
from greenlight.generation.connections import ConnectionForm, Credentials
from greenlight.generation.probing import Probed

router = APIRouter(prefix="/api/connections", dependencies=[ADMINS_ONLY])

Name = Annotated[str, Path(pattern=r"^[\w-]{1,60}$", description="Your own name for it, such as its service's.")]


@router.get("")
def list_connections(owner: Owner) -> CatalogueView:
    with database.reading(owner) as db:
        return catalogue_view(db)


@router.put("/{name}")
def connect(owner: Owner, name: Name, form: ConnectionForm) -> CatalogueView:
    with database.writing(owner) as db:
        connections.save(db, name, form)
        return catalogue_view(db)


@router.post("/{name}/test")
async def test_connection(owner: Owner, name: Name, form: Credentials) -> Probed:
    """Saves nothing and spends nothing."""
    endpoint = await database.read(owner, connections.endpoint_for, name, form)
    return await probing.probe(catalogue.service(form.service), endpoint)


@router.delete("/{name}")
def disconnect(owner: Owner, name: Name) -> CatalogueView:
    with database.writing(owner) as db:
        connections.remove(db, name)
        return catalogue_view(db)
