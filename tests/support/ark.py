"""A stand-in for Volcengine Ark's video tasks."""

import json
import time
from contextlib import suppress
from functools import cache
from urllib.parse import urlsplit

from tests.support import files
from tests.support.standin import Exchange, StandIn

TOKENS = 100_000
# What the catalogue's rate for the mini model makes of those.
VIDEO_CHARGE_MICROS = 23 * TOKENS


def accept(exchange, status=None):
    exchange.send(200, {"id": exchange.server.open_task(exchange.request_data, status)})


def accept_but_lose_the_answer(exchange):
    exchange.server.open_task(exchange.request_data)


class _Exchange(Exchange):
    def do_GET(self):
        ark, (folder, _, name) = self.server, urlsplit(self.path).path.rpartition("/")
        faults = ark.download_faults if folder == "/files" else ark.poll_faults
        with suppress(ConnectionError):
            if faults:
                faults.pop(0)(self)
            elif folder == "/files":
                self.send(200, ark.result(ark.tasks[name]), "application/octet-stream")
            elif name == "tasks":
                self.send(200, {"total": len(ark.tasks), "items": list(ark.tasks.values())})
            else:
                self.send(200, ark.tasks[name])

    def do_DELETE(self):
        self.server.tasks[self.path.rpartition("/")[2]]["status"] = "cancelled"
        self.send(200, {})


class Ark(StandIn):
    """`tasks` is its bill. A new task has `first_status`; change a task's status to move it on."""

    unscripted = staticmethod(accept)

    def __init__(self):
        super().__init__()
        self.RequestHandlerClass = _Exchange
        self.tasks, self.poll_faults, self.download_faults = {}, [], []
        self.first_status = "succeeded"

    def parse(self, exchange):
        return json.loads(exchange.body)

    def open_task(self, request, status=None):
        with self._lock:
            task_id = f"cgt-{len(self.tasks) + 1}"
            self.tasks[task_id] = {name: value for name, value in request.items() if name != "content"} | {
                "id": task_id,
                "status": status or self.first_status,
                "created_at": int(time.time()),
                "content": {"video_url": f"http://127.0.0.1:{self.server_port}/files/{task_id}"},
                "usage": {"completion_tokens": TOKENS},
            }
        return task_id

    def result(self, task):
        return _clip(task["duration"], task.get("ratio", "16:9"))


@cache
def _clip(seconds, ratio):
    return files.clip(seconds, size=tuple(10 * int(edge) for edge in ratio.split(":")))
