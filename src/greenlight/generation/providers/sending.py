"""Sends a paid request once, and says what is known about its fate."""

from typing import Any

import httpx2

from greenlight.accounts.connections import Endpoint
from greenlight.core.http import clients
from greenlight.generation.providers.interface import NotSent, Refused, Unknown

# A detailed picture can take minutes, and giving up early turns a result into an unknown.
TIMEOUT = httpx2.Timeout(600, connect=15)
NO_CREDIT = ("insufficient_quota", "credit_balance_exhausted")


async def post(endpoint: Endpoint, path: str, **body: Any) -> httpx2.Response:
    url = endpoint.base_url + path
    host = httpx2.URL(url).netloc.decode()
    headers = {"Authorization": f"Bearer {endpoint.key}"} if endpoint.key else {}
    try:
        response = await clients.to(url).post(url, headers=headers, timeout=TIMEOUT, **body)
    except (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.PoolTimeout):
        raise NotSent(f"{host} could not be reached.", f"无法连接 {host}。") from None
    except httpx2.HTTPError:
        raise Unknown(
            f"The request was sent, but {host} did not answer.", f"请求已发出，但 {host} 没有应答。"
        ) from None
    if response.is_success:
        return response
    status, said = response.status_code, endpoint.redact(_message(response))
    if status == 408 or response.is_server_error:
        raise Unknown(f"The request was sent, and {host} answered {status}.", f"请求已发出，{host} 返回了 {status}。")
    if status == 401:
        raise Refused(f"{host} refused the key. Check it in Settings.", f"{host} 拒绝了密钥，请到设置里检查。")
    if status == 429 and not any(code in response.text for code in NO_CREDIT):
        raise NotSent(f"{host} is over its rate limit: {said}", f"{host} 请求过于频繁：{said}")
    raise Refused(f"{host} refused the request: {said}", f"{host} 拒绝了请求：{said}")


def _message(response: httpx2.Response) -> str:
    try:
        return str(response.json()["error"]["message"])
    except (ValueError, KeyError, TypeError):
        return f"HTTP {response.status_code}"
