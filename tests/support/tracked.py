"""A provider plugin that can look a request up by our job id, and its stand-in server."""

import json
import os
import sys
from contextlib import contextmanager, suppress
from pathlib import Path
from unittest.mock import patch

from greenlight.generation.catalogue import services
from greenlight.generation.models import Abilities
from greenlight.generation.providers import sending
from greenlight.generation.providers.interface import Accepted, Made, Provider, Refused, providers
from tests.support.images import picture
from tests.support.standin import Exchange, StandIn, error
from tests.support.studio import tariff

MODEL = "tracked-1"


class Tracked(Provider):
    usual = (Abilities(kind="image", sizes={"1:1": (64, 64)}),)
    concurrency = 16
    poll_seconds = 0.1

    async def submit(self, call, references):
        order = {"job_id": call.job_id, "prompt": call.request.prompt}
        return Accepted((await sending.submit(call.endpoint, "/orders", json=order)).json()["id"])

    async def poll(self, call, remote_id):
        status = (await _ask(call, "GET", f"/orders/{remote_id}"))["status"]
        if status == "cancelled":
            raise Refused("Cancelled.", "已取消。")
        return Made(url=f"files/{remote_id}") if status == "done" else None

    async def look_up(self, call):
        if remote_id := (await _ask(call, "PUT", f"/closed/{call.job_id}"))["id"]:
            return Accepted(remote_id)
        raise Refused("The request never arrived.", "请求未送达。")

    async def cancel(self, call, remote_id):
        return (await _ask(call, "DELETE", f"/orders/{remote_id}"))["status"] == "cancelled"


async def _ask(call, method, path):
    return json.loads(await sending.ask(call.endpoint, method, path))


@contextmanager
def installed():
    """For studios started meanwhile, in this process or another."""
    folders = [str(Path(__file__).with_name("plugins")), str(Path(__file__).parents[2])]
    inherited = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), *folders]))
    with patch.object(sys, "path", [*sys.path, *folders]), patch.dict(os.environ, PYTHONPATH=inherited):
        forget_plugins()
        try:
            yield
        finally:
            forget_plugins()


def forget_plugins():
    for registry in (providers, services):
        registry.cache_clear()


def accept(exchange, status="done"):
    if order := exchange.server.open_order(exchange.request_data, status):
        exchange.send(200, {"id": order["id"]})
    else:
        error(409, "That id is closed.")(exchange)


class _Exchange(Exchange):
    def do_GET(self):
        shop, (folder, name) = self.server, self.path.split("/")[-2:]
        with suppress(ConnectionError):
            if folder == "closed":
                self.send(*((503, {}) if name in shop.unreachable else (200, {"id": shop.close_id(name)})))
                return
            order = shop.orders[int(name)]
            if self.command == "DELETE" and order["status"] == "waiting":
                order["status"] = "cancelled"
            if folder == "orders":
                self.send(200, order)
            elif order["job_id"] in shop.unreachable:
                self.send(200, b"<html>", "text/html")
            else:
                self.send(200, shop.result(order["prompt"]), "image/png")

    do_PUT = do_DELETE = do_GET


class TrackedShop(StandIn):
    """`orders` is its bill: each that is done costs what `micros` was when it arrived. It accepts repeats."""

    unscripted = staticmethod(accept)

    def __init__(self):
        super().__init__()
        self.RequestHandlerClass = _Exchange
        self.micros, self.orders, self._closed = 40_000, [], set()
        # Job ids whose look-ups and downloads fail.
        self.unreachable = set()

    def connect(self, studio, currency="EUR"):
        studio.connect("tracked", self.url, "", {"name": MODEL, "tariff": tariff(currency, result=self.micros / 1e6)})

    def parse(self, exchange):
        return json.loads(exchange.body)

    def open_order(self, request, status="done"):
        with self._lock:
            if request["job_id"] in self._closed:
                return None
            self.orders.append(request | {"id": str(len(self.orders)), "status": status, "micros": self.micros})
            return self.orders[-1]

    def close_id(self, job_id):
        """A request still on its way is refused from now on, which is what makes finding nothing a proof."""
        with self._lock:
            self._closed.add(job_id)
            return next((order["id"] for order in self.orders if order["job_id"] == job_id), None)

    def result(self, prompt):
        return picture((64, 64), "PNG", seed=prompt)
