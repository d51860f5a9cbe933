"""The HTTP server, and the process that only runs jobs."""

import asyncio
import gc
import mimetypes
import signal
import socket
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from threading import Thread

import uvicorn

from greenlight.api.app import create_app, open_home, working
from greenlight.core.errors import Problem
from greenlight.core.hub import hub
from greenlight.core.settings import Settings

# Some Windows registries call scripts plain text, and browsers then refuse to run them.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")

# For requests still under way at shutdown, such as an upload. Jobs are waited for however long they take.
REQUEST_GRACE_SECONDS = 5
# Longer than clients and proxies keep an idle connection, or it may close under their next request.
KEEP_ALIVE_SECONDS = 75
# Opening a large canvas makes some hundred thousand short-lived objects. With more, a collection holds up a click.
GC_THRESHOLD = 5_000
# A transaction lets go of the interpreter at every statement, and waits up to this long to have it back.
SWITCH_SECONDS = 0.001


class Server(uvicorn.Server):
    """On SQLite the caller has claimed the home."""

    def __init__(self, settings: Settings, host: str, port: int, on_ready: Callable[[str], object]) -> None:
        try:
            self._socket = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
        except OSError as error:
            raise Problem(
                f"Cannot listen on {host}, port {port}: {error.strerror}. Choose another with --port.",
                f"无法监听 {host} 的 {port} 端口：{error.strerror}。请用 --port 换一个端口。",
            ) from None
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        reachable = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        name = f"[{reachable}]" if ":" in reachable else reachable
        self.address = f"http://{name}:{self._socket.getsockname()[1]}"
        self._on_ready = on_ready
        open_home(settings)
        # No access log: the sign-in link carries the token.
        config = uvicorn.Config(
            create_app(settings, host),
            log_config=None,
            log_level="warning",
            access_log=False,
            forwarded_allow_ips=settings.trusted_proxies,
            lifespan="on",
            ws="none",
            timeout_keep_alive=KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=REQUEST_GRACE_SECONDS,
        )
        super().__init__(config)

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        super().run([self._socket])

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        # Libraries leave many objects that never go away, and each full collection would pause to walk them.
        gc.freeze()
        gc.set_threshold(GC_THRESHOLD)
        sys.setswitchinterval(SWITCH_SECONDS)
        if self.started:
            self._on_ready(self.address)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        hub.close()
        await super().shutdown(sockets)


async def work(settings: Settings, on_ready: Callable[[], object]) -> None:
    """Runs jobs until it is told to stop."""
    open_home(settings)
    told, loop = asyncio.Event(), asyncio.get_running_loop()

    def stop(_number: int, _frame: object) -> None:
        # As with the server, a second Ctrl+C does not wait.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        loop.call_soon_threadsafe(told.set)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    async with working(settings):
        on_ready()
        await told.wait()


@contextmanager
def serving_in_thread(settings: Settings) -> Iterator[str]:
    """Gives the address of a server on a free loopback port. On the way out it finishes the jobs that it has sent."""
    ready: Future[str] = Future()
    server = Server(settings, "127.0.0.1", 0, ready.set_result)

    def serve() -> None:
        try:
            server.run()
        finally:
            if not ready.done():
                ready.set_exception(Problem("The server did not start.", "服务器未能启动。"))

    thread = Thread(target=serve, daemon=True)
    thread.start()
    try:
        yield ready.result()
    finally:
        server.should_exit = True
        thread.join()
