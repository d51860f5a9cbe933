"""Decides who may ask, before any route or body is looked at."""

import asyncio
import secrets
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import Depends, Request
from sqlalchemy.exc import OperationalError
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from greenlight.accounts import logins, users
from greenlight.accounts.logins import Caller
from greenlight.api import cookies
from greenlight.api.problems import problem_response
from greenlight.core.database import database
from greenlight.core.errors import Forbidden, Problem, Unauthorized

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
                request.state.caller = await _identify(request)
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


async def caller_of(request: Request) -> Caller | None:
    """By the bearer token, or with none by the cookie. A proxy's own Basic login is no concern of ours."""
    keyholder: Keyholder = request.state.keyholder
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    is_bearer = scheme.lower() == "bearer"
    if is_bearer and keyholder.accepts(token):
        return Caller(keyholder.user_id, "owner")
    secret = token if is_bearer else cookies.login(request)
    return await asyncio.to_thread(logins.identify, secret, keyholder.token) if secret else None


async def _identify(request: Request) -> Caller:
    if not (caller := await caller_of(request)):
        raise Unauthorized(
            "Sign in, open the link that Greenlight printed when it started, or send a token as a bearer token.",
            "请先登录，或打开 Greenlight 启动时显示的链接。",
        )
    if not caller.is_use_noted:
        # A full disk is no reason to keep someone from reading.
        with suppress(OperationalError):
            await database.write(caller.user_id, logins.note_use, caller.login_id)
    return caller


async def _caller(request: Request) -> Caller:
    caller: Caller = request.state.caller
    return caller


async def _owner_id(request: Request) -> str:
    return (await _caller(request)).user_id


async def _admins_only(request: Request) -> None:
    if (caller := await _caller(request)).rank == "member":
        admins = await database.read(caller.user_id, users.whom_to_ask)
        raise Forbidden(f"Only an admin can do that. Ask {admins.en}.", f"这项操作请联系{admins.zh}。")


Asker = Annotated[Caller, Depends(_caller)]
# Of the rows that the request may see: whoever is asking, of any rank.
Owner = Annotated[str, Depends(_owner_id)]
ADMINS_ONLY = Depends(_admins_only)
