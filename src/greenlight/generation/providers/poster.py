"""The built-in poster renderer."""

import asyncio

from greenlight.accounts.connections import Endpoint
from greenlight.generation.providers.interface import Delivered, Provider
from greenlight.generation.requests import Request
from greenlight.media.posters.render import render


async def submit(request: Request, references: list[bytes], _endpoint: Endpoint | None) -> Delivered:
    assert request.layout
    photo = references[0] if references else None
    return Delivered(data=await asyncio.to_thread(render, request.layout, request.ratio, photo))


provider = Provider(submit, concurrency=4)
