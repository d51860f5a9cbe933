"""Fixtures for the programs that tests borrow from the machine: a browser and PostgreSQL."""

import os
import shutil
from collections.abc import Generator, Iterator

import pytest
from dbos import DBOS
from playwright.sync_api import Browser, sync_playwright

from greenlight.core.database import Database
from greenlight.core.settings import Settings
from greenlight.keeping import schema
from tests.support import postgres

Report = pytest.TestReport | pytest.CollectReport

# The same engine without the browser's own window, which takes longer to draw than most tests take to run.
HEADLESS_SHELL = "chromium-headless-shell"
BROWSERS = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"%ProgramFiles%\Google\Chrome\Application\chrome.exe",
    r"%ProgramFiles(x86)%\Google\Chrome\Application\chrome.exe",
    r"%LocalAppData%\Google\Chrome\Application\chrome.exe",
    r"%LocalAppData%\Chromium\Application\chrome.exe",
]


@pytest.fixture(scope="session")
def browser() -> Iterator[Browser]:
    names = [HEADLESS_SHELL, *BROWSERS]
    path = next(filter(None, (shutil.which(os.path.expandvars(name)) for name in names)), None)
    if path is None:
        pytest.skip("Needs Chromium or Chrome: `apt install chromium-headless-shell`, or https://www.google.com/chrome")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
    # Where there is no GPU, Chromium would imitate one.
    args = [*quiet, "--disable-gpu"]
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=path, args=args) as launched:
        yield launched


@pytest.fixture(scope="session")
def postgres_server() -> Iterator[str]:
    if not postgres.INITDB:
        pytest.skip(postgres.NEEDED)
    with postgres.server(fsync="off") as url:
        yield url


@pytest.fixture(scope="session")
def postgres_template(postgres_server: str) -> Iterator[str]:
    """The name of a database with every table, which is far quicker to copy than to migrate."""
    with postgres.database(postgres_server) as url:
        template = Database()
        template.open(Settings(database_url=url))
        with template.writer.begin() as connection:
            schema.migrate(connection)
        template.close()
        DBOS.migrate(url)
        yield url.rpartition("/")[2]


@pytest.fixture
def postgres_url(postgres_server: str, postgres_template: str) -> Iterator[str]:
    """The URL of a new database that has its tables and no rows."""
    with postgres.database(postgres_server, postgres_template) as url:
        yield url


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--postgres", action="store_true", help="Run the back-end tests that use a home, on PostgreSQL.")


def _runs_on_either_database(item: pytest.Item) -> bool:
    fixtures = getattr(item, "fixturenames", ())
    return "home" in fixtures and "browser" not in fixtures and not item.get_closest_marker("sqlite")


def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    if config.getoption("postgres"):
        items[:] = filter(_runs_on_either_database, items)
    # Once started, Playwright keeps an event loop running in this thread, which would break a later asyncio.run().
    items.sort(key=lambda item: "browser" in getattr(item, "fixturenames", ()))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport() -> Generator[None, Report, Report]:
    return fail_skip_under_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report() -> Generator[None, Report, Report]:
    return fail_skip_under_ci((yield))


def fail_skip_under_ci(report: Report) -> Report:
    if os.environ.get("CI") and report.skipped:
        report.outcome = "failed"
        report.longrepr = f"Nothing may skip under CI. {report.longrepr}"
    return report
