"""Tries an address and a key with a request that costs nothing, and names the cause of a failure."""

import socket
import ssl
from contextlib import suppress

import httpx2
from pydantic import BaseModel, Field

from greenlight.accounts.endpoints import Endpoint
from greenlight.core.errors import Problem
from greenlight.core.http import clients
from greenlight.generation.catalogue import Service
from greenlight.generation.providers import sending

TIMEOUT_SECONDS: float = 15


class Probed(BaseModel):
    base_url: str
    offered: list[str] = Field(description="The models that it lists, if it does.")


async def probe(service: Service, endpoint: Endpoint) -> Probed:
    response = await _get(service, endpoint, service.probe)
    if service.listing:
        response = await _get(service, endpoint, service.listing)
    offered = []
    with suppress(ValueError, KeyError, TypeError):
        offered = sorted(str(each["id"]) for each in response.json()["data"])
    return Probed(base_url=endpoint.base_url, offered=offered)


async def _get(service: Service, endpoint: Endpoint, path: str) -> httpx2.Response:
    host, url = endpoint.host, endpoint.base_url + path
    try:
        headers = service.probe_headers | endpoint.headers
        response = await clients.to(url).get(url, headers=headers, timeout=TIMEOUT_SECONDS)
    except httpx2.HTTPError as error:
        raise _unreachable(host, error) from None
    if response.status_code in (404, 405) or response.is_redirect or "html" in response.headers.get("content-type", ""):
        raise Problem(
            f"{host} answered {response.status_code}, but not as this service's API. Check the address.",
            f"{host} 返回了 {response.status_code}，但不是这项服务的接口。请检查地址。",
        )
    if not response.is_success:
        words = sending.setback(endpoint, response).words
        raise Problem.saying(words)
    return response


def _unreachable(host: str, error: httpx2.HTTPError) -> Problem:
    causes: list[BaseException] = [error]
    while cause := causes[-1].__cause__ or causes[-1].__context__:
        causes.append(cause)
    for kind, en, zh in (
        (socket.gaierror, "The name {} is not known. Check the address.", "找不到域名 {}，请检查地址。"),
        (ssl.SSLCertVerificationError, "The certificate of {} is not trusted.", "{} 的证书不受信任。"),
        (ssl.SSLError, "{} does not speak HTTPS. Try http://.", "{} 不支持 HTTPS，请试试 http://。"),
        (httpx2.ProxyError, "The proxy would not connect to {}.", "代理无法连接 {}。"),
        (httpx2.TimeoutException, "{} did not answer in time. Check the network.", "{} 响应超时，请检查网络。"),
    ):
        if any(isinstance(cause, kind) for cause in causes):
            return Problem(en.format(host), zh.format(host))
    return Problem(
        f"Nothing answers at {host}. Check the address, any proxy, and that it is running.",
        f"{host} 没有应答。请检查地址和代理，并确认服务已启动。",
    )
