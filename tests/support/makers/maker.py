"""What the strict stand-ins share: routing, the key, checking a request's fields, and a bill."""

import base64
import email
import email.policy
import io
import json
import re
import uuid
from contextlib import suppress
from functools import cache
from typing import Annotated
from urllib.parse import parse_qsl, urlsplit

from PIL import Image
from pydantic import AfterValidator, BaseModel

from tests.support import files, images
from tests.support.standin import Exchange, StandIn

KEY = "sk-maker-0123456789"


class Fields(BaseModel, extra="forbid", strict=True):
    pass


@cache
def result(kind):
    return {"image": images.picture, "video": lambda: files.clip(1), "audio": lambda: files.sound(0.5, "mp3")}[kind]()


def encoded(kind):
    return base64.b64encode(result(kind)).decode()


def check_picture(data, media_type, shortest=1, ratio=1000, alpha=True):
    picture = Image.open(io.BytesIO(data))
    assert picture.get_format_mimetype() == media_type, "The type is not the picture's."
    assert shortest <= min(picture.size) >= max(picture.size) / ratio, f"{picture.size} is out of range."
    assert alpha or picture.mode == "RGB", "It has an alpha channel."
    assert not picture.getexif(), "It carries metadata."
    return picture


def data_url(**limits):
    def check(url):
        media_type, data = re.fullmatch(r"data:(.+);base64,(.+)", url).groups()
        check_picture(base64.b64decode(data, validate=True), media_type, **limits)
        return url

    return Annotated[str, AfterValidator(check)]


def route(method, pattern, shape=Fields, *, paid=False):
    """The shape is that of the body, or of the query if there is no body."""

    def mark(handler):
        handler.route = method, pattern, shape, paid
        return handler

    return mark


class _Exchange(Exchange):
    def do_POST(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        with suppress(ConnectionError):
            self.server.answer(self)

    do_GET = do_DELETE = do_POST

    def fields(self):
        kind = self.headers.get("Content-Type", "")
        if not self.body:
            return dict(parse_qsl(urlsplit(self.path).query, keep_blank_values=True))
        if not kind.startswith("multipart/"):
            # Some SDKs send what they were not given as null.
            return {name: value for name, value in json.loads(self.body).items() if value is not None}
        fields, head = {}, f"Content-Type: {kind}\r\n\r\n".encode()
        for part in email.message_from_bytes(head + self.body, policy=email.policy.HTTP).iter_parts():
            name, data = part.get_param("name", header="content-disposition"), part.get_payload(decode=True)
            if part.get_filename():
                check_picture(data, part.get_content_type())
                fields.setdefault(name, []).append(data)
            else:
                fields[name] = data.decode()
        return fields


class Maker(StandIn):
    """`requests` has the path and fields of each paid request, and `rejected` whatever broke the rules.

    Each paid request meets the next of `fates`: one in `errors`, or "moderated", "failed" (an error inside a 200),
    "hollow" (a success without a result), "lost" (made, but never answered), "waiting" or "running".
    """

    root = "/v1"
    key_header, key_prefix = "Authorization", "Bearer "

    def __init__(self):
        super().__init__()
        self.RequestHandlerClass = _Exchange
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.url = self.origin + self.root
        self.reset()

    def reset(self):
        self.fates, self.requests, self.rejected, self.tasks = [], [], [], {}
        # With this on, the first link that is followed has lapsed, and stays so.
        self.expiring, self._lapsed = False, None
        self.asked = self.clock_error_seconds = 0

    def link(self, kind):
        return f"{self.origin}/files/{kind}?signature={uuid.uuid4().hex}"

    def file(self, exchange, kind):
        self._lapsed = self._lapsed or (self.expiring and exchange.path)
        return (
            (403, b"<Error>Expired</Error>", "text/xml") if exchange.path == self._lapsed else (200, result(kind), "")
        )

    def open_task(self, request, fate):
        task_id = f"task-{uuid.uuid4().hex}"
        self.tasks[task_id] = {"request": request, "fate": fate}
        return task_id

    def answer(self, exchange):
        self.asked += 1
        try:
            reply = self._reply(exchange, urlsplit(exchange.path).path)
        except (AssertionError, ValueError) as error:
            self.rejected.append(f"{exchange.command} {exchange.path}: {error}")
            reply = 400, {"error": {"message": str(error)}}
        if reply:
            exchange.send(*reply)

    def _reply(self, exchange, path):
        if path.startswith("/files/"):
            return self.file(exchange, path.removeprefix("/files/"))
        if exchange.headers[self.key_header] != self.key_prefix + KEY:
            return self.errors["wrong_key"]
        for handler in (getattr(self, name) for name in dir(type(self))):
            method, pattern, shape, paid = getattr(handler, "route", [None] * 4)
            if method == exchange.command and (match := re.fullmatch(self.root + pattern, path)):
                shape.model_validate(fields := exchange.fields())
                if not paid:
                    return handler(exchange, fields, *match.groups())
                with self._lock:
                    self.requests.append({"path": path} | fields)
                    exchange.fate = self.fates.pop(0) if self.fates else None
                reply = self.errors.get(exchange.fate) or handler(exchange, fields, *match.groups())
                return None if exchange.fate == "lost" else reply
        raise ValueError("There is no such route.")
