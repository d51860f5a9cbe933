from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.page.screen import Screen

expect.set_options(timeout=20_000)


@pytest.fixture
def locale():
    return "en-US"


@pytest.fixture
def context(browser, locale):
    """Fails the test on any page error, breach of the content policy or request that would leave loopback."""
    faults = []
    with browser.new_context(locale=locale, viewport={"width": 1440, "height": 900}) as context:
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        context.on("request", lambda sent: urlsplit(sent.url).hostname == "127.0.0.1" or faults.append(sent.url))
        yield context
    assert faults == []


@pytest.fixture
def screen(studio, context):
    """Signed in, at the home page."""
    page = context.new_page()
    page.goto(studio.link)
    return Screen(page, studio.address)
