"""The built-in poster renderer."""

import asyncio

from greenlight.generation.providers.interface import Call, Made, Provider
from greenlight.generation.rendering import poster_file


class Poster(Provider):
    async def submit(self, call: Call, references: list[bytes]) -> Made:
        return Made(await asyncio.to_thread(poster_file, call.request, references))
