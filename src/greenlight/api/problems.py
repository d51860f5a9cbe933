"""Every failure leaves the API in one shape."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from pydantic_core import PydanticSerializationError
from sqlalchemy.exc import IntegrityError, StatementError
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import MAX_BODY_SIZE_SCOPE_KEY, RequestBodyLimitMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from greenlight.core.errors import DISK_FULL, UNEXPECTED, Conflict, DiskFull, NotFound, Problem, TooLarge, is_disk_full
from greenlight.core.wording import Words

log = logging.getLogger(__name__)


class ProblemView(BaseModel):
    code: str
    message: Words


def problem_response(problem: Problem) -> JSONResponse:
    return JSONResponse(ProblemView(code=problem.code, message=problem.words).model_dump(), problem.status)


async def respond(request: Request, error: Exception) -> JSONResponse:
    problem = _as_problem(error, request.scope)
    if problem.status >= 500:
        route = getattr(request.scope.get("route"), "name", None)
        log.error(
            "A request failed",
            exc_info=error if problem.code == "internal" else None,
            extra={"route": route, "code": problem.code},
        )
    return problem_response(problem)


@dataclass(frozen=True)
class BodyLimit:
    """Starlette's, which a route can change. It answers in plain text, over the head of any handler."""

    app: ASGIApp
    most_bytes: int

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_replaced = False

        async def send_as_problem(message: Message) -> None:
            nonlocal is_replaced
            if message.get("status") == TooLarge.status and "text/plain" in Headers(scope=message)["content-type"]:
                is_replaced = True
                await problem_response(_too_large(scope))(scope, receive, send)
            elif not is_replaced:
                await send(message)

        await RequestBodyLimitMiddleware(self.app, self.most_bytes)(scope, receive, send_as_problem)


def _as_problem(error: Exception, scope: Scope) -> Problem:
    match error:
        case Problem():
            return error
        case _ if is_disk_full(error):
            return DiskFull(DISK_FULL.en, DISK_FULL.zh)
        case RequestValidationError():
            return _invalid(error.errors())
        # JSON can spell half of a surrogate pair, which no database or encoder takes.
        case UnicodeEncodeError() | PydanticSerializationError() | StatementError() if _is_half_a_pair(error):
            return Problem("The text holds half of a character (a lone surrogate).", "文本里有不完整的字符。")
        case IntegrityError():
            return Conflict("That id is taken.", "这个 ID 已被占用。")
        case FileNotFoundError():
            return NotFound("That file is missing from the file store.", "文件存储里找不到这个文件。")
        case HTTPException(status_code=TooLarge.status):
            return _too_large(scope)
        case HTTPException():
            problem = Problem(error.detail)
            problem.code, problem.status = "http", error.status_code
        case _:
            problem = Problem(UNEXPECTED.en, UNEXPECTED.zh)
            problem.code, problem.status = "internal", 500
    return problem


def _too_large(scope: Scope) -> TooLarge:
    most = scope[MAX_BODY_SIZE_SCOPE_KEY]
    size = next(f"{most >> bits} {unit}" for bits, unit in ((30, "GB"), (20, "MB"), (10, "KB")) if most >> bits)
    return TooLarge(f"That is too large: the limit is {size}.", f"太大了，不能超过 {size}。")


def _is_half_a_pair(error: Exception) -> bool:
    return "surrogates not allowed" in str(getattr(error, "orig", error))


def _invalid(faults: Sequence[Any]) -> Problem:
    """FastAPI's own answer repeats the input, which may be a key."""
    kind, most = faults[0]["type"], faults[0].get("ctx", {}).get("max_length")
    if kind == "string_too_long":
        return Problem(
            f"The {faults[0]['loc'][-1]} is too long: {most:,} characters fit.", f"内容太长了，最多 {most:,} 个字。"
        )
    if kind == "too_long":
        return Problem(f"That is too many at once: {most:,} is the most.", f"数量太多了，一次最多 {most:,} 个。")
    listed = "; ".join(f"{'.'.join(map(str, each['loc'][1:]))}: {each['msg']}" for each in faults[:5])
    listed = listed.encode(errors="replace").decode()
    return Problem(f"That is not valid. {listed}", f"输入有误。{listed}")


# Whatever is left to `Exception` also costs its client the connection.
HANDLERS = dict.fromkeys(
    (
        Problem,
        RequestValidationError,
        StatementError,
        ValueError,
        PydanticSerializationError,
        OSError,
        HTTPException,
        Exception,
    ),
    respond,
)
