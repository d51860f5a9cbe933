"""Takes a reply's text in larger pieces while many are being written, since a piece costs the same at any size."""

import asyncio
import re
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass
from itertools import groupby

import httpx2

from greenlight.core.hub import hub

# To read what has arrived during a rest.
READING_SECONDS = 0.02
# An event of Chat Completions that holds text and no more: before the text, the text, and after it.
_TEXT = re.compile(
    rb'(data: ?\{[^{\n]*\{[^{\n]*"delta": ?\{(?:"role": ?"assistant", ?|"\w+": ?null, ?)*"(?:reasoning_)?content": ?")'
    rb'((?:[^"\\\n]|\\.)++)'
    rb'("(?:, ?"\w+": ?null)*\}[^{\n]*)'
)


async def gather(response: httpx2.Response) -> None:
    is_events = response.headers.get("content-type", "").startswith("text/event-stream")
    if is_events and "content-encoding" not in response.headers:
        assert isinstance(response.stream, httpx2.AsyncByteStream)
        response.stream = _Gathered(response.stream)


@dataclass
class _Gathered(httpx2.AsyncByteStream):
    source: httpx2.AsyncByteStream

    async def __aiter__(self) -> AsyncIterator[bytes]:
        held, due = bytearray(), 0.0
        try:
            async for piece in self.source:
                held += piece
                # Anything but text, such as the end, is passed on at once.
                ends_in_text = _around_text(piece.removesuffix(b"\n\n").rpartition(b"\n\n")[2])
                if not ends_in_text or time.monotonic() >= due:
                    yield joined(bytes(held))
                    held.clear()
                    if ends_in_text and hub.pace:
                        await asyncio.sleep(hub.pace)
                        due = time.monotonic() + READING_SECONDS
        except httpx2.HTTPError:
            yield bytes(held)
            raise
        yield joined(bytes(held))

    async def aclose(self) -> None:
        await self.source.aclose()


def joined(events: bytes) -> bytes:
    """Neighbours that differ in nothing but their text become one. The last may be only the start of an event."""
    *whole, last = events.split(b"\n\n")
    kept: list[bytes] = []
    for around, run in groupby(whole, _around_text):
        if around:
            kept.append(b"".join(event[len(around[0]) : -len(around[1])] for event in run).join(around))
        else:
            kept += run
    return b"\n\n".join([*kept, last])


def _around_text(event: bytes) -> tuple[bytes, bytes] | None:
    return (match[1], match[3]) if (match := _TEXT.fullmatch(event)) else None
