"""A real HTTP server on loopback, for stand-in providers."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Exchange(BaseHTTPRequestHandler):
    disable_nagle_algorithm = True

    def do_POST(self):
        self.body = self.rfile.read(length := int(self.headers["Content-Length"]))
        if len(self.body) < length:
            return  # The studio was killed while it was sending.
        with suppress(ConnectionError):  # The studio hung up, or was killed.
            self.server.answer(self)

    def do_GET(self):
        self.server.headers.append(self.headers)
        self.server.listing(self)

    def send(self, status, body, content_type="application/json"):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


class StandIn(ThreadingHTTPServer):
    """Answers each request with the next entry of its script: a function of the exchange."""

    request_queue_size = 256

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Exchange)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.script = []
        self.requests = []
        self.headers = []
        # Clear it to hold every answer back.
        self.gate = threading.Event()
        self.gate.set()
        self._lock = threading.Lock()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.gate.set()
        self.shutdown()
        self.server_close()

    def listing(self, exchange):
        exchange.send(200, {"data": [{"id": "listed"}]})

    def answer(self, exchange):
        exchange.request_data = self.parse(exchange)
        with self._lock:
            self.requests.append(exchange.request_data)
            self.headers.append(exchange.headers)
            respond = self.script.pop(0) if self.script else self.unscripted
        self.gate.wait()
        respond(exchange)


def error(status, message="No.", code=None):
    return lambda exchange: exchange.send(status, {"error": {"message": message, "code": code}})


def hang_up(exchange):
    exchange.close_connection = True
