"""Talks to a provider's API. A paid request is sent once, and what is known about its fate is said."""

from typing import Any

import httpx2

from greenlight.accounts.endpoints import Endpoint
from greenlight.core.http import clients
from greenlight.generation.providers.interface import Barred, NotSent, Refused, Setback, Unknown

# A detailed picture can take minutes, and giving up early turns a result into an unknown.
SUBMIT_TIMEOUT = httpx2.Timeout(600, connect=15)
ASK_TIMEOUT = 30
NO_CREDIT = ("insufficient_quota", "credit_balance_exhausted", "AccountOverdueError")


async def submit(endpoint: Endpoint, path: str, **body: Any) -> httpx2.Response:
    host = endpoint.host
    try:
        response = await _request(endpoint, "POST", path, timeout=SUBMIT_TIMEOUT, **body)
    except (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.PoolTimeout):
        raise NotSent(f"{host} could not be reached.", f"无法连接 {host}。") from None
    except httpx2.HTTPError:
        raise Unknown(
            f"The request was sent, but {host} did not answer.", f"请求已发出，但 {host} 没有应答。"
        ) from None
    if not response.is_success:
        raise setback(endpoint, response)
    return response


def setback(endpoint: Endpoint, response: httpx2.Response) -> Setback:
    host, status, said = endpoint.host, response.status_code, endpoint.redact(_message(response))
    if status == 408 or response.is_server_error:
        return Unknown(f"The request was sent, and {host} answered {status}.", f"请求已发出，{host} 返回了 {status}。")
    if status == 401:
        return Barred(f"{host} refused the key. Check it in Settings.", f"{host} 拒绝了密钥，请到设置里检查。")
    if status == 402 or any(code in response.text for code in NO_CREDIT):
        return Barred(f"Your credit at {host} is spent: {said}", f"{host} 的账户余额不足：{said}")
    if status == 429:
        return NotSent(f"{host} is over its rate limit: {said}", f"{host} 请求过于频繁：{said}")
    return Refused(f"{host} refused the request: {said}", f"{host} 拒绝了请求：{said}")


async def ask(endpoint: Endpoint, method: str, path: str, **options: Any) -> bytes:
    """For what is free and safe to repeat."""
    return (await _request(endpoint, method, path, timeout=ASK_TIMEOUT, **options)).raise_for_status().content


async def _request(endpoint: Endpoint, method: str, path: str, **options: Any) -> httpx2.Response:
    url = endpoint.base_url + path
    return await clients.to(url).request(method, url, headers=endpoint.headers, **options)


def _message(response: httpx2.Response) -> str:
    try:
        return str(response.json()["error"]["message"])
    except (ValueError, KeyError, TypeError):
        return f"HTTP {response.status_code}"
