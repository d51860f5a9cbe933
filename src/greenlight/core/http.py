"""The HTTP clients for requests that leave this process. They follow no redirect and send nothing twice."""

import re
import urllib.request
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

import httpx2

LOOPBACK = ("127.0.0.1", "localhost", "::1")


class Clients:
    def __init__(self) -> None:
        self._by_proxy: dict[str | None, httpx2.AsyncClient] = {}

    def to(self, url: str) -> httpx2.AsyncClient:
        if (proxy := proxy_for(url)) not in self._by_proxy:
            # The jobs' queues and the users' turns bound the connections already.
            transport = httpx2.AsyncHTTPTransport(proxy=proxy, limits=httpx2.Limits(max_connections=None))
            self._by_proxy[proxy] = httpx2.AsyncClient(transport=transport)
        return self._by_proxy[proxy]

    async def close(self) -> None:
        while self._by_proxy:
            await self._by_proxy.popitem()[1].aclose()


def proxy_for(url: str) -> str | None:
    """The system's, except for a server on this machine or network, which a proxy cannot reach."""
    parts = urlsplit(url)
    host = parts.hostname or ""
    with suppress(ValueError):
        if not ip_address(host).is_global:
            return None
    if "." not in host or host.endswith((".local", ".localhost", ".internal")) or urllib.request.proxy_bypass(host):
        return None
    named = urllib.request.getproxies()
    proxy = named.get(parts.scheme) or named.get("all")
    # GNOME and some VPN clients write socks:// for SOCKS 5, and people leave the scheme out.
    return re.sub(r"^socks://", "socks5://", proxy if "://" in proxy else f"http://{proxy}") if proxy else None


clients = Clients()
