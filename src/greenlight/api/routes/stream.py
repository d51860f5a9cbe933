"""A canvas's events, as they happen."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from typing import Annotated

from fastapi import APIRouter, Depends, Header, Query, Request
from fastapi.responses import StreamingResponse
from fastapi.sse import format_sse_event

from greenlight.api.access import Owner, caller_of
from greenlight.api.views.boards import BoardChange, TypedText, change_since
from greenlight.canvas.nodes import Canvas
from greenlight.core import events
from greenlight.core.database import database
from greenlight.core.hub import hub
from greenlight.core.precedence import precedence
from greenlight.core.tables import LARGEST_NUMBER
from greenlight.core.transaction import Db

router = APIRouter(prefix="/api")

PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 0.04, 0.3
# A login can be revoked by any process, so it is looked up again before each change, and this often between them.
RECHECK_SECONDS = 5


class EventStream(StreamingResponse):
    """FastAPI's own passes each event through two more tasks, to ping. This stream wakes often enough to do that."""

    media_type = "text/event-stream"


def _own_canvas(owner: Owner, canvas_id: str) -> None:
    with database.reading(owner) as db:
        db.require(Canvas, canvas_id)


@router.get("/canvases/{canvas_id}/changes", dependencies=[Depends(_own_canvas)])
def poll(owner: Owner, canvas_id: str, after: Annotated[int, Query(ge=0, le=LARGEST_NUMBER)]) -> BoardChange | None:
    """The stream's next change, for a client that cannot keep one open."""
    hub.seen(canvas_id)
    with database.reading(owner) as db:
        return change_since(db, canvas_id, after)


@router.get(
    "/canvases/{canvas_id}/events",
    response_class=EventStream,
    responses={
        200: {"model": BoardChange | TypedText, "content": {EventStream.media_type: {"schema": {"type": "object"}}}}
    },
    dependencies=[Depends(_own_canvas)],
)
async def follow(
    request: Request,
    owner: Owner,
    canvas_id: str,
    after: Annotated[int, Query(ge=0, le=LARGEST_NUMBER)] = 0,
    last_event_id: Annotated[int, Header(ge=0, le=LARGEST_NUMBER)] = 0,
) -> EventStream:
    stream = _events(request, owner, canvas_id, max(after, last_event_id))
    return EventStream(stream, headers={"X-Accel-Buffering": "no"})


async def _events(request: Request, owner: str, canvas_id: str, number: int) -> AsyncIterator[bytes]:
    sent: dict[str, int] = {}
    recheck_at = time.monotonic() + RECHECK_SECONDS
    yield format_sse_event(comment="open", retry=1000)
    with hub.watch(canvas_id) as watcher:
        while not hub.closed:
            watcher.wake.clear()
            change = None
            if watcher.behind:
                async with precedence.in_turn():
                    watcher.behind = False
                    change, is_last = await database.read(owner, _next_change, canvas_id, number)
                # A large backlog comes in parts.
                watcher.behind |= not is_last
            if change or time.monotonic() >= recheck_at:
                if not await caller_of(request):
                    return
                recheck_at = time.monotonic() + RECHECK_SECONDS
                if change:
                    number = change.event_number
                    yield format_sse_event(data_str=change.model_dump_json(), id=str(number))
                    # A burst of changes comes as one.
                    await asyncio.sleep(max(PAUSE_SECONDS, min(hub.pace, LONGEST_PAUSE_SECONDS)))
                else:
                    # Proxies close a stream that is silent.
                    yield format_sse_event(comment="ping")
            for more in _typed_since(canvas_id, sent):
                yield format_sse_event(data_str=more.model_dump_json())
            if not watcher.behind:
                alarm = asyncio.get_running_loop().call_later(recheck_at - time.monotonic(), watcher.wake.set)
                await watcher.wake.wait()
                alarm.cancel()


def _typed_since(canvas_id: str, sent: dict[str, int]) -> Iterator[TypedText]:
    for typing in hub.typing_on(canvas_id):
        start = sent.get(typing.id, 0)
        if text := typing.text[start:]:
            sent[typing.id] = start + len(text)
            yield TypedText(
                type="typing", id=typing.id, conversation_id=typing.conversation_id, starts=not start, text=text
            )


def _next_change(db: Db, canvas_id: str, number: int) -> tuple[BoardChange | None, bool]:
    change = change_since(db, canvas_id, number)
    return change, not change or change.event_number == events.last_number(db, canvas_id)
