import json
import os
import re
from contextlib import closing
from http.client import HTTPConnection

import httpx2
import pytest

from greenlight.accounts.users import User
from greenlight.canvas import boards
from greenlight.core.database import database
from greenlight.core.transaction import EVERYONE
from tests.support.servers import studio_in_thread
from tests.support.studio import TOKEN, new_id


@pytest.fixture
def stranger(studio):
    with httpx2.Client(base_url=studio.address, trust_env=False) as client:
        yield client


def test_every_route_but_health_and_the_ways_in_needs_the_token(studio, stranger):
    paths = studio.ok("GET", "/openapi.json")["paths"]
    opened = [
        path
        for path, methods in paths.items()
        for method in methods
        for headers in ({}, {"Authorization": "Bearer wrong"})
        if stranger.request(method, re.sub(r"{\w+}", new_id(), path), headers=headers).status_code != 401
    ]
    assert len(paths) > 20
    assert set(opened) == {"/api/health", "/login", "/login/options", "/join", "/join/check"}


def test_the_link_trades_the_token_for_a_cookie_that_does_not_hold_it(studio, stranger):
    assert "set-cookie" not in stranger.get("/login?token=wrong").headers
    response = stranger.get(studio.link)
    assert response.headers["location"] == "/"
    assert "HttpOnly" in response.headers["set-cookie"]
    assert TOKEN not in response.headers["set-cookie"]
    assert stranger.get("/api/canvases").status_code == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://elsewhere.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Host": "elsewhere.example"},
        {"Host": "[not-an-address"},
    ],
)
def test_other_sites_are_refused_even_with_the_token(studio, headers):
    assert studio.put(f"/canvases/{new_id()}", json={}, headers=headers).status_code == 403
    assert studio.ok("GET", "/canvases") == []


@pytest.mark.parametrize("settings", [{"allowed_hosts": "a.example, Studio.example"}])
def test_a_named_host_is_served(studio):
    headers = {"Host": "studio.example", "Origin": "https://studio.example"}
    assert studio.put(f"/canvases/{new_id()}", json={}, headers=headers).status_code == 200


def test_another_owners_rows_do_not_exist(studio):
    with database.writing(EVERYONE) as db:
        db.add(User(id="other"))
    with database.writing("other") as db:
        theirs = boards.save(db, new_id(), "Theirs").id
    assert studio.ok("GET", "/canvases") == []
    assert studio.get(f"/canvases/{theirs}").status_code == 404
    assert studio.get(f"/canvases/{theirs}/events").status_code == 404
    assert studio.put(f"/conversations/{new_id()}", json={"canvas_id": theirs}).status_code == 404
    assert studio.put(f"/canvases/{theirs}", json={"name": "Mine"}).status_code == 409


def test_an_unknown_api_address_is_an_error_and_any_other_is_the_page(studio, stranger):
    as_browser = {"Accept": "text/html"}
    assert studio.get("/nothing", headers=as_browser).status_code == 404
    page = stranger.get("/canvas/anything", headers=as_browser)
    assert "<html" in page.text
    assert "default-src 'self'" in page.headers["content-security-policy"]


def test_a_login_outlives_a_restart_and_the_home_is_private(home):
    with httpx2.Client(trust_env=False) as browser:
        with studio_in_thread(home) as studio:
            browser.get(studio.link)
        with studio_in_thread(home) as studio:
            assert browser.get(f"{studio.address}/api/canvases").status_code == 200
    if os.name == "posix":
        assert [path.stat().st_mode & 0o077 for path in (home, home / "vault.key")] == [0, 0]


@pytest.mark.parametrize(
    ("path", "size", "limit"),
    [("/api/assets", 2**28, "200 MB"), ("/api/canvases/import", 2**35, "20 GB"), ("/login", 2**14, "8 KB")],
)
def test_a_body_over_the_limit_is_refused_unread_with_that_limit(studio, path, size, limit):
    kind = "application/json" if path == "/login" else "multipart/form-data; boundary=x"
    headers = {"Authorization": studio.headers["Authorization"], "Content-Type": kind, "Content-Length": str(size)}
    with closing(HTTPConnection(studio.base_url.host, studio.base_url.port, timeout=30)) as connection:
        connection.request("POST", path, headers=headers)
        response = connection.getresponse()
        problem = json.load(response)
    assert (response.status, problem["code"]) == (413, "too_large")
    assert [limit in problem["message"][language] for language in ("en", "zh")] == [True, True]


def test_a_body_of_unstated_length_is_refused_in_the_same_words(studio):
    headers = {"Content-Type": "application/json"}
    response = studio.post(f"{studio.address}/login", content=iter([bytes(2**14)]), headers=headers)
    assert (response.status_code, response.json()["message"]["en"]) == (413, "That is too large: the limit is 8 KB.")
