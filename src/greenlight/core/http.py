"""The HTTP clients for requests that leave this process. They follow no redirect and send nothing twice."""

from urllib.parse import urlsplit

import httpx2

LOOPBACK = ("127.0.0.1", "localhost", "::1")


class Clients:
    def __init__(self) -> None:
        self._by_locality: dict[bool, httpx2.AsyncClient] = {}

    def to(self, url: str) -> httpx2.AsyncClient:
        # A proxy named in the environment cannot reach this machine's own servers.
        local = urlsplit(url).hostname in LOOPBACK
        if local not in self._by_locality:
            self._by_locality[local] = httpx2.AsyncClient(trust_env=not local)
        return self._by_locality[local]

    async def close(self) -> None:
        while self._by_locality:
            await self._by_locality.popitem()[1].aclose()


clients = Clients()
