"""The built-in renderer of cuts."""

import asyncio

from greenlight.generation.providers.interface import Call, Made, Provider
from greenlight.media.cuts.render import render


class Cut(Provider):
    # One cut keeps every core busy.
    concurrency = 1

    async def submit(self, call: Call, references: list[bytes]) -> Made:
        request = call.request
        assert request.timeline
        return Made(await asyncio.to_thread(render, request.timeline, request.size, references, call.progress))
