"""A pass-through on loopback that measures what the studio sends to the chat model."""

import json

import httpx2

from evals.endpoints import Chat
from tests.support.standin import Exchange, StandIn


class Meter(StandIn):
    def __init__(self, chat: Chat) -> None:
        super().__init__()
        self.chat = chat
        self.input_bytes: list[int] = []
        # By call id, as every later request repeats them.
        self.tool_errors: dict[str, str] = {}

    def answer(self, exchange: Exchange) -> None:
        request = json.loads(exchange.body)
        parts = [request[name] for name in ("messages", "tools") if name in request]
        self.input_bytes.append(
            sum(len(json.dumps(part, ensure_ascii=False, separators=(",", ":")).encode()) for part in parts)
        )
        for message in request["messages"]:
            if message["role"] == "tool" and str(message["content"]).startswith("Error"):
                self.tool_errors[message["tool_call_id"]] = message["content"]
        self._forward(exchange)

    def _forward(self, exchange: Exchange) -> None:
        chat, response = self.chat, None
        try:
            with (
                httpx2.Client(headers=chat.headers, timeout=chat.timeout_seconds, trust_env=False) as client,
                client.stream("POST", chat.url, content=exchange.body) as response,
            ):
                exchange.send_response(response.status_code)
                exchange.send_header("Content-Type", response.headers.get("Content-Type", "application/json"))
                exchange.end_headers()
                for chunk in response.iter_bytes():
                    exchange.wfile.write(chunk)
        except httpx2.TransportError as error:
            # Once a reply has begun, breaking it off is all that can be done.
            if response is None:
                exchange.send(502, {"error": {"message": repr(error)}})
