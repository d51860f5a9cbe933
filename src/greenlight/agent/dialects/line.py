"""All that a connection to one chat model is built from."""

from dataclasses import dataclass

import httpx2

from greenlight.accounts.endpoints import Endpoint

# For services that need a limit, or whose own would cut a long storyboard short.
MOST_REPLY_TOKENS = 32_000


@dataclass(frozen=True)
class Line:
    dialect: str
    endpoint: Endpoint
    model: str
    client: httpx2.AsyncClient
    # The optional settings that it has refused.
    without: frozenset[str]

    @property
    def key(self) -> str:
        """Given none, an SDK would look for one in the user's files."""
        return self.endpoint.key or "none"
