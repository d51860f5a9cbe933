"""Fixtures for the programs that tests borrow from the machine: a browser and PostgreSQL."""

import os
import shutil
import socket
import subprocess
import tempfile
import uuid
from collections.abc import Generator, Iterator
from pathlib import Path

import psycopg
import pytest
from playwright.sync_api import Browser, sync_playwright

Report = pytest.TestReport | pytest.CollectReport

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
    path = next(filter(None, (shutil.which(os.path.expandvars(name)) for name in BROWSERS)), None)
    if path is None:
        pytest.skip("Needs Chromium or Chrome: `apt install chromium`, or https://www.google.com/chrome")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=path, args=quiet) as launched:
        yield launched


@pytest.fixture(scope="session")
def postgres_port() -> Iterator[int]:
    """The loopback port of a temporary cluster."""
    initdb = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    if initdb is None:
        pytest.skip("Needs PostgreSQL's initdb on PATH: `apt install postgresql`, or https://www.postgresql.org")
    programs = Path(initdb).resolve().parent
    # PostgreSQL refuses to run as root, and no other user may enter pytest's own temporary folder.
    user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory(prefix="greenlight-postgres-") as cluster:

        def run(name: str, *args: str) -> None:
            subprocess.run([programs / name, "-D", cluster, *args], user=user, cwd=Path(cluster).parent, check=True)

        if user:
            shutil.chown(cluster, user)
        run("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        settings = f"port = {port}\nlisten_addresses = '127.0.0.1'\nunix_socket_directories = ''\nfsync = off\n"
        Path(cluster, "postgresql.auto.conf").write_text(settings, encoding="utf-8")
        run("pg_ctl", "start")
        yield port
        run("pg_ctl", "stop", "--mode=immediate")


@pytest.fixture
def postgres_url(postgres_port: int) -> str:
    """The SQLAlchemy URL of a new, empty database."""
    server, name = f"postgres@127.0.0.1:{postgres_port}", f"test_{uuid.uuid4().hex}"
    with psycopg.connect(f"postgresql://{server}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"postgresql+psycopg://{server}/{name}"


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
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
