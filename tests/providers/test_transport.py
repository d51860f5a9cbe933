"""Where links and keys may go. Names are resolved by a stub, and nothing is dialled but a proxy on loopback."""

import asyncio
import io
import os

import httpx2
import pytest
from PIL import Image

from greenlight.accounts.endpoints import Endpoint
from greenlight.core.errors import Problem
from greenlight.core.http import Clients
from greenlight.generation.providers import downloads, sending
from greenlight.generation.providers.interface import NotSent
from greenlight.generation.providers.pictures import Limits
from greenlight.generation.requests import Reference, Request
from tests.support.standin import Exchange, StandIn

HOME = Endpoint("https://api.example/v1", "sk-secret")
PUBLIC = "93.184.216.34"


class Network:
    """Stands in for the clients too, so that no address, allowed or not, is ever dialled."""

    def __init__(self):
        self.names, self.redirects, self.seen = {}, {}, []
        self.body = b"result"

    async def resolve(self, host):
        return self.names[host]

    def to(self, _url):
        return httpx2.AsyncClient(transport=httpx2.MockTransport(self.answer))

    def answer(self, request):
        self.seen.append((str(request.url), request.headers["host"], request.headers.get("authorization")))
        if target := self.redirects.get(request.url.path):
            return httpx2.Response(302, headers={"location": target})
        return httpx2.Response(200, content=self.body)


@pytest.fixture
def network(monkeypatch):
    monkeypatch.setattr(downloads, "clients", network := Network())
    monkeypatch.setattr(downloads, "resolve", network.resolve)
    return network


def fetch(link):
    return asyncio.run(downloads.download(HOME, link))


@pytest.mark.parametrize(
    ("link", "addresses"),
    [
        ("https://cdn.example/a", ["127.0.0.1"]),
        ("https://cdn.example/a", ["10.0.0.5"]),
        ("https://cdn.example/a", ["fe80::1"]),
        ("https://cdn.example/a", ["::ffff:127.0.0.1"]),
        ("https://cdn.example/a", [PUBLIC, "192.168.1.2"]),
        ("http://cdn.example/a", ["198.18.0.7"]),
        ("ftp://cdn.example/a", [PUBLIC]),
    ],
)
def test_a_link_that_leads_inward_is_not_followed_even_by_a_redirect(network, link, addresses):
    network.names, network.redirects = {"cdn.example": addresses}, {"/v1/file": link}
    for first in (link, "file"):
        with pytest.raises(Problem, match="not lead to a public address"):
            fetch(first)
    assert [url for url, *_ in network.seen] == ["https://api.example/v1/file"]


@pytest.mark.parametrize(
    ("link", "address", "dialled"),
    [
        ("https://cdn.example/a", PUBLIC, "https://cdn.example/a"),
        ("https://cdn.example/a", "198.18.0.7", "https://cdn.example/a"),
        ("http://cdn.example/a", PUBLIC, f"http://{PUBLIC}/a"),
        ("https://api.example:8443/a", PUBLIC, "https://api.example:8443/a"),
        ("http://api.example/a", PUBLIC, f"http://{PUBLIC}/a"),
    ],
)
def test_a_public_link_is_fetched_and_only_the_configured_origin_gets_the_key(network, link, address, dialled):
    url = httpx2.URL(link)
    network.names, network.redirects = {url.host: [address]}, {"/v1/file": link}
    assert fetch("file") == b"result"
    assert network.seen == [
        ("https://api.example/v1/file", "api.example", "Bearer sk-secret"),
        (dialled, url.netloc.decode(), None),
    ]


def test_a_download_is_bounded_in_size_and_in_redirects(network, monkeypatch):
    monkeypatch.setattr(downloads, "MAX_FILE_MB", 1)
    network.body, network.redirects = bytes(2**20 + 1), {"/v1/loop": "loop"}
    with pytest.raises(Problem, match="over 1 MB"):
        fetch("file")
    with pytest.raises(Problem, match="redirects too often"):
        fetch("loop")


def submitted(endpoint, monkeypatch):
    async def submit():
        monkeypatch.setattr(sending, "clients", clients := Clients())
        try:
            await sending.submit(endpoint, "/images/generations", json={})
        finally:
            await clients.close()

    asyncio.run(submit())


def test_a_proxy_that_will_not_connect_has_sent_nothing(monkeypatch):
    class Refusing(Exchange):
        def do_CONNECT(self):
            self.send(502, b"")

    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with StandIn() as proxy:
        proxy.RequestHandlerClass = Refusing
        monkeypatch.setenv("https_proxy", f"http://127.0.0.1:{proxy.server_port}")
        with pytest.raises(NotSent):
            submitted(HOME, monkeypatch)


@pytest.mark.parametrize(
    ("status", "body", "kind", "says"),
    [
        (503, b"<html>", "Unknown", "had a fault of its own: HTTP 503"),
        (307, b"", "Refused", "refused the request: HTTP 307"),
        (400, b'[{"error": {"code": 400, "details": [{"reason": "API_KEY_INVALID"}]}}]', "Barred", "refused the key"),
        (403, b'{"error": {"code": "insufficient_user_quota"}}', "Barred", "credit"),
        (400, b'{"error": "Bad key sk-secret"}', "Refused", "refused the request: Bad key [key]"),
        (400, b'{"message": "The name is case-sensitive."}', "Refused", "refused the request"),
    ],
)
def test_an_error_of_any_shape_is_classed_and_worded(status, body, kind, says):
    setback = sending.setback(HOME, httpx2.Response(status, content=body))
    assert type(setback).__name__ == kind
    assert says in setback.words.en


def test_references_together_stay_under_the_size_of_a_request():
    Image.frombytes("RGB", (600, 600), os.urandom(600 * 600 * 3)).save(noise := io.BytesIO(), "PNG")
    request = Request(provider="", model="", references=[Reference(role="style", asset_id="", sha256="")] * 3)
    pictures = asyncio.run(Limits(megabytes_in_all=0.3).fit(request, [noise.getvalue()] * 3))
    assert 100_000 < sum(len(each.data) for each in pictures) <= 300_000
