"""Decides who may ask, before any route or body is looked at."""

import secrets
from dataclasses import dataclass
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import Depends, Request
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from greenlight.accounts import users
from greenlight.api.problems import problem_response
from greenlight.core.database import EVERYONE, database
from greenlight.core.errors import Forbidden, Problem, Unauthorized
from greenlight.core.ids import digest

OPEN_TO_ALL = "/api/health"
FOREVER = {"Cache-Control": "private, max-age=31536000, immutable"}
HEADERS = {
    # Even if a model's text got into the page as markup, it could load and run nothing.
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:; style-src 'self' 'unsafe-inline'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


@dataclass(frozen=True)
class Keyholder:
    user_id: str
    token: str

    @property
    def cookie_name(self) -> str:
        # Cookies ignore the port, so each home on a machine needs a name of its own.
        return f"greenlight_{digest(self.user_id)[:8]}"

    def accepts(self, token: str) -> bool:
        return secrets.compare_digest(token.encode(), self.token.encode())


@dataclass(frozen=True)
class Access:
    app: ASGIApp
    hosts: frozenset[str]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                # The names of the page's built files carry their hashes.
                lasting = scope["path"].startswith("/static/") and "text/html" not in headers.get("content-type", "")
                for name, value in (HEADERS | FOREVER if lasting and message["status"] == 200 else HEADERS).items():
                    headers.setdefault(name, value)
            await send(message)

        request = Request(scope)
        try:
            self._check_site(request)
            if scope["path"].startswith("/api/") and scope["path"] != OPEN_TO_ALL:
                request.state.owner_id = await _identify(request)
        except Problem as problem:
            return await problem_response(problem)(scope, receive, send_with_headers)
        return await self.app(scope, receive, send_with_headers)

    def _check_site(self, request: Request) -> None:
        """Another site can make a browser call this machine, by a form or by pointing its own name here."""
        host, origin = request.headers.get("host", "").lower(), request.headers.get("origin")
        try:
            name = urlsplit(f"//{host}").hostname
        except ValueError:
            name = None
        if name not in self.hosts:
            raise Forbidden(
                "Greenlight does not answer to this host name. Add it to GREENLIGHT_ALLOWED_HOSTS.",
                "Greenlight 不接受这个主机名，请把它加入 GREENLIGHT_ALLOWED_HOSTS。",
            )
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            raise Forbidden("Requests from other sites are refused.", "不接受来自其他网站的请求。")


async def _identify(request: Request) -> str:
    keyholder: Keyholder = request.state.keyholder
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer" and keyholder.accepts(token):
        return keyholder.user_id
    cookie = request.cookies.get(keyholder.cookie_name)
    if cookie and (user_id := await database.read(EVERYONE, users.logged_in_user_id, keyholder.token, cookie)):
        return user_id
    raise Unauthorized(
        "Open the link that Greenlight printed when it started, or send its token as a bearer token.",
        "请打开 Greenlight 启动时显示的链接。",
    )


async def _owner_id(request: Request) -> str:
    owner_id: str = request.state.owner_id
    return owner_id


Owner = Annotated[str, Depends(_owner_id)]
