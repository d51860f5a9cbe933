"""The built-in poster renderer."""

import asyncio

from greenlight.generation.providers.interface import Call, Made, Provider
from greenlight.media.posters.render import Materials, render


class Poster(Provider):
    async def submit(self, call: Call, references: list[bytes]) -> Made:
        assert call.request.layout and call.request.ratio
        photo = references[0] if references else None
        return Made(await asyncio.to_thread(render, call.request.layout, call.request.ratio, Materials(photo)))
