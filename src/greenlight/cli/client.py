"""The terminal's connection: to the home's running server, or to one of its own."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import httpx2
from pydantic import TypeAdapter

from greenlight.api.problems import ProblemView
from greenlight.api.views.boards import BoardChange, TypedText
from greenlight.cli import console
from greenlight.core import home
from greenlight.core.errors import Problem
from greenlight.core.settings import Settings

_EVENT: TypeAdapter[BoardChange | TypedText] = TypeAdapter(BoardChange | TypedText)
# The server pings every 15 seconds.
TIMEOUT_SECONDS = 120


class Client:
    def __init__(self, http: httpx2.Client, served_at: str = "") -> None:
        # The address of a server that outlasts this command.
        self._http, self.served_at = http, served_at

    def call(self, method: str, path: str, **body: Any) -> httpx2.Response:
        response = self._http.request(method, f"/api{path}", **body)
        if response.is_error:
            words = ProblemView.model_validate_json(response.content).message
            raise Problem.saying(words)
        return response

    @contextmanager
    def events(self, canvas_id: str, after: int) -> Iterator[Iterator[BoardChange | TypedText]]:
        with self._http.stream("GET", f"/api/canvases/{canvas_id}/events", params={"after": after}) as response:
            yield _parse(response)


def _parse(response: httpx2.Response) -> Iterator[BoardChange | TypedText]:
    for event in httpx2.EventSource(response, max_event_size=None):
        if event.data:
            yield _EVENT.validate_json(event.data)
    raise httpx2.ReadError("The event stream ended.")


@contextmanager
def connect(settings: Settings) -> Iterator[Client]:
    with ExitStack() as stack:
        address = served_at = _running_server(settings, stack)
        if not served_at:
            from greenlight.api.server import serving_in_thread  # Slow to import, and a running server spares it.

            # Its address is not published, because it leaves with this command.
            address = stack.enter_context(serving_in_thread(settings))
        headers = {"Authorization": f"Bearer {home.owner_token(settings)}"}
        http = httpx2.Client(base_url=address, headers=headers, timeout=TIMEOUT_SECONDS, trust_env=False)
        try:
            yield Client(stack.enter_context(http), served_at)
        except httpx2.TransportError:
            raise Problem(
                "The server has gone away. Nothing is lost: run `greenlight run --continue`.",
                "与服务器的连接已断开。内容都已保存，可运行 `greenlight run --continue` 继续。",
            ) from None


def _running_server(settings: Settings, stack: ExitStack) -> str:
    """Its address. With none, the data folder is claimed."""
    waited = False
    while True:
        try:
            stack.enter_context(home.claim(settings.home))
        except home.HomeInUse as other:
            if other.address:
                return other.address
            if not waited:
                console.note(other.words.say(console.language) + console.say(" Waiting for it…", "正在等待…"))
            waited = True
            time.sleep(0.2)
        else:
            return ""
