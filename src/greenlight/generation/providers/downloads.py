"""Fetches a result from the link that a provider gave. That link is not trusted."""

import asyncio
import socket
from ipaddress import ip_address, ip_network

import httpx2

from greenlight.accounts.endpoints import Endpoint
from greenlight.assets.intake import MAX_FILE_MB
from greenlight.core.errors import Problem
from greenlight.core.http import clients

MOST_REDIRECTS = 5
TIMEOUT_SECONDS = 60
# Some proxies answer every name with an address from this range.
PROXY_RANGE = ip_network("198.18.0.0/15")


async def download(endpoint: Endpoint, link: str) -> bytes:
    home = httpx2.URL(f"{endpoint.base_url}/")
    url = home.join(link)
    for _ in range(MOST_REDIRECTS + 1):
        own = url.join("/") == home.join("/")
        target, headers = (url, endpoint.headers) if own else (await _public(url), {"Host": url.netloc.decode()})
        async with clients.to(str(url)).stream("GET", target, headers=headers, timeout=TIMEOUT_SECONDS) as response:
            if not response.has_redirect_location:
                return await _read(response)
            url = url.join(response.headers["location"])
    raise Problem("The link redirects too often.", "链接跳转次数过多。")


async def resolve(host: str) -> list[str]:
    found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return [str(address[0]) for *_, address in found]


async def _public(url: httpx2.URL) -> httpx2.URL:
    addresses = [ip_address(each) for each in await resolve(url.host)] if url.scheme in ("http", "https") else []
    secure = url.scheme == "https"
    if not addresses or not all(each.is_global or (secure and each in PROXY_RANGE) for each in addresses):
        raise Problem("The link does not lead to a public address.", "结果链接指向的不是公网地址。")
    # A name can resolve differently a moment later. A certificate guards against that; without one, pin the address.
    return url if secure else url.copy_with(host=str(addresses[0]))


async def _read(response: httpx2.Response) -> bytes:
    if not response.is_success:
        raise Problem(
            f"It was made, but its download was refused (error {response.status_code}).",
            f"已经生成，但下载被拒绝（错误 {response.status_code}）。",
        )
    data = bytearray()
    async for chunk in response.aiter_bytes():
        data += chunk
        if len(data) > MAX_FILE_MB * 2**20:
            raise Problem(f"The result is over {MAX_FILE_MB} MB.", f"结果文件超过了 {MAX_FILE_MB} MB。")
    return bytes(data)
