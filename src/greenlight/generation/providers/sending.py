"""Talks to a provider's API. A paid request is sent once, and what is known about its fate is said."""

import asyncio
import re
from collections.abc import Mapping
from typing import Annotated, Any, TypeVar
from urllib.parse import quote

import httpx2
from pydantic import AliasChoices, AliasPath, BaseModel, BeforeValidator, Field, ValidationError

from greenlight.accounts.endpoints import Endpoint
from greenlight.core.http import clients
from greenlight.generation.providers.interface import Barred, NotSent, Refused, Setback, Unknown

Shape = TypeVar("Shape", bound=BaseModel)

# A detailed picture can take minutes, and giving up early turns a result into an unknown.
SUBMIT_TIMEOUT = httpx2.Timeout(600, connect=15)
ASK_TIMEOUT = 30
# These arise before the first byte of a request is written. A proxy's error is its refusal to open a tunnel.
NEVER_LEFT = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.PoolTimeout, httpx2.ProxyError)

# The makers' codes and phrases. A status says little: Gemini's wrong key and DashScope's empty account are 400.
WRONG_KEY = re.compile("API_KEY_INVALID|API key not valid")
NO_CREDIT = re.compile(
    r"insufficient_(user_)?quota|quota_not_enough|credit_balance_exhausted|billing_hard_limit"
    r"|Overdue|SetLimitExceeded|Arrearage|FreeTierOnly|credits are depleted|limit: 0\b"
)
MODERATION = re.compile(
    r"(?i:moderation|content.?policy|sensitive.?(content|words)|data_?inspection|\bsafety\b)"
    r"|Infringement|SAFETY|PROHIBITED|BLOCKLIST|RECITATION|SPII|JAILBREAK"
)

# Where one maker has a sentence, another has a number or an object.
Said = Annotated[str | None, BeforeValidator(lambda value: str(value) if isinstance(value, str | int) else None)]


def at(*paths: str) -> Any:
    """A field that lies at the first of these dotted paths that the answer has, or else is None."""
    steps = ([int(step) if step.isdigit() else step for step in path.split(".")] for path in paths)
    return Field(None, validation_alias=AliasChoices(*(AliasPath(str(first), *rest) for first, *rest in steps)))


def under(folder: str, remote_id: str) -> str:
    return f"{folder}/{quote(remote_id, safe='')}"


class Complaint(BaseModel):
    """An error, as each maker shapes it. An answer or a task that may carry one is a subclass."""

    code: Said = at("error.details.0.reason", "error.code", "output.code", "errors.0.code", "code")
    type: Said = at("error.type")
    message: Said = at("error.message", "output.message", "errors.0.message", "data.fail_reason", "message", "error")
    # ComfyUI names the missing checkpoint only here.
    node_errors: Any = None

    def __str__(self) -> str:
        nodes = self.node_errors.values() if isinstance(self.node_errors, dict) else []
        details = [error.get("details") for node in nodes for error in node.get("errors", [])]
        return " ".join(filter(None, [self.message or self.code, *details]))

    def is_about(self, codes: re.Pattern[str]) -> bool:
        return bool(codes.search(f"{self.code} {self.type} {self.message}"))


async def submit(endpoint: Endpoint, path: str, **body: Any) -> httpx2.Response:
    host = endpoint.host
    try:
        response = await _request(endpoint, "POST", path, timeout=SUBMIT_TIMEOUT, **body)
    except NEVER_LEFT:
        raise NotSent(f"{host} could not be reached.", f"无法连接 {host}。") from None
    except httpx2.HTTPError:
        raise Unknown(
            f"The request was sent, but {host} did not answer.", f"请求已发出，但 {host} 没有应答。"
        ) from None
    if not response.is_success:
        raise setback(endpoint, response)
    return response


async def order(endpoint: Endpoint, path: str, shape: type[Shape], **body: Any) -> Shape:
    """Submits, and reads the answer. Whatever the shape requires is what makes that answer a success."""
    response = await submit(endpoint, path, **body)
    try:
        return await asyncio.to_thread(shape.model_validate_json, response.content)
    except ValidationError:
        raise no_result(endpoint, complaint_in(response)) from None


async def ask(endpoint: Endpoint, method: str, path: str, **options: Any) -> bytes:
    """For what is free and safe to repeat."""
    return (await _request(endpoint, method, path, timeout=ASK_TIMEOUT, **options)).raise_for_status().content


async def get(endpoint: Endpoint, path: str, shape: type[Shape], **options: Any) -> Shape:
    return shape.model_validate_json(await ask(endpoint, "GET", path, **options))


def setback(endpoint: Endpoint, response: httpx2.Response) -> Setback:
    """The words also serve a test of the connection, so they do not speak of a paid request."""
    host, status, complaint = endpoint.host, response.status_code, complaint_in(response)
    said = endpoint.redact(str(complaint)) or f"HTTP {status}"
    if status == 408 or response.is_server_error:
        return Unknown(f"{host} had a fault of its own: {said}", f"{host} 自身出了故障：{said}")
    if status == 402 or complaint.is_about(NO_CREDIT):
        return Barred(f"Your credit at {host} is spent: {said}", f"{host} 的账户余额不足：{said}")
    if status == 401 or complaint.is_about(WRONG_KEY):
        return Barred(*endpoint.refused_key())
    if status == 429:
        return NotSent(f"{host} is over its rate limit: {said}", f"{host} 请求过于频繁：{said}")
    return refusal(endpoint, complaint, said)


def refusal(endpoint: Endpoint, complaint: Complaint, otherwise: str | None = None) -> Refused:
    """For an ending that is known not to be billed."""
    host, said = endpoint.host, endpoint.redact(str(complaint)) or otherwise
    if complaint.is_about(MODERATION):
        return Refused(
            f"Content moderation at {host} blocked it. Change the prompt or the references. ({said})",
            f"未通过 {host} 的内容审核，请修改提示词或参考图。（{said}）",
        )
    return Refused(f"{host} refused the request: {said}", f"{host} 拒绝了请求：{said}")


def no_result(endpoint: Endpoint, complaint: Complaint | None = None) -> Unknown:
    """For an ending that may have been billed."""
    host, said = endpoint.host, endpoint.redact(str(complaint or ""))
    return Unknown(
        f"{host} accepted the request but gave no result. {said}".strip(),
        f"{host} 接受了请求，但没有给出结果。{said}",
    )


def complaint_in(response: httpx2.Response) -> Complaint:
    try:
        # Google sometimes sends a list of one.
        return Complaint.model_validate_json(response.content.strip().strip(b"[]"))
    except ValidationError:
        return Complaint()


async def _request(
    endpoint: Endpoint, method: str, path: str, headers: Mapping[str, str] = {}, **options: Any
) -> httpx2.Response:
    url = endpoint.base_url + path
    return await clients.to(url).request(method, url, headers={**headers, **endpoint.headers}, **options)
