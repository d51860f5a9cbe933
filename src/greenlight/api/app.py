"""Puts the studio together."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI
from sqlalchemy.exc import SQLAlchemyError

from greenlight.accounts import users
from greenlight.accounts.vault import vault
from greenlight.agent import planners
from greenlight.agent.runner import runner
from greenlight.api.access import Access, Keyholder
from greenlight.api.problems import HANDLERS, BodyLimit, ProblemView
from greenlight.api.routes import (
    account,
    assets,
    canvases,
    cards,
    connections,
    conversations,
    entry,
    generation,
    guides,
    handover,
    money,
    shots,
    stream,
    studio,
    tasks,
    team,
    trash,
    workflows,
)
from greenlight.assets.intake import MAX_FILE_MB
from greenlight.assets.storage import storage
from greenlight.core import home
from greenlight.core.database import database
from greenlight.core.errors import DISK_FULL, DiskFull, Problem, cause_of, is_disk_full
from greenlight.core.http import LOOPBACK, clients
from greenlight.core.hub import hub
from greenlight.core.peers import peers
from greenlight.core.precedence import precedence
from greenlight.core.settings import Settings
from greenlight.core.transaction import EVERYONE
from greenlight.generation.worker import worker
from greenlight.keeping import spare, upgrades

log = logging.getLogger(__name__)

PAGE = Path(__file__).with_name("page")
ROUTES = (
    studio,
    account,
    team,
    connections,
    workflows,
    guides,
    assets,
    canvases,
    trash,
    handover,
    stream,
    generation,
    shots,
    money,
    conversations,
    tasks,
    cards,
    entry,
)


def open_home(settings: Settings) -> None:
    """On SQLite the caller has claimed the home. Whatever is wrong with it or the settings shows here, at once."""
    check_sharing(settings)
    home.make(settings.home)
    planners.from_environment(settings)
    spare.adjust(settings)
    storage.open(settings)
    try:
        database.open(settings)
        upgrades.bring_up_to_date(settings)
    except SQLAlchemyError as error:
        if is_disk_full(error):
            raise DiskFull(DISK_FULL.en, DISK_FULL.zh) from None
        where, cause = settings.database_place, cause_of(error)
        raise Problem(
            f"The database in {where} cannot be opened: {cause}", f"无法打开 {where} 里的数据库：{cause}"
        ) from None
    vault.open(settings)


def check_sharing(settings: Settings) -> None:
    if not settings.run_jobs and not settings.database_url:
        raise Problem(
            "GREENLIGHT_RUN_JOBS is off, but on SQLite no other process can run them.",
            "GREENLIGHT_RUN_JOBS 已关闭，但使用 SQLite 时没有其他进程可以执行任务。",
        )
    if settings.secret and settings.database_url and not settings.storage_url:
        raise Problem(
            "Processes that share a database must share their files too. "
            "Set GREENLIGHT_STORAGE_URL to s3://bucket, or to file:///folder if they all see that folder.",
            "共用数据库的进程也必须共用文件。请把 GREENLIGHT_STORAGE_URL 设为 s3://bucket，"
            "或设为所有进程都能访问的 file:///folder。",
        )


@asynccontextmanager
async def working(settings: Settings) -> AsyncIterator[None]:
    """What a server and a worker both do. The others hear from this process until its last job is in."""
    hub.open()
    # On PostgreSQL, much of a transaction is waiting.
    precedence.open(at_once=1 if database.is_sqlite else 4)
    async with peers.running(settings), worker.running(take_jobs=settings.run_jobs), runner.running(settings):
        facts = {"version": version("greenlight-studio"), "database": database.writer.dialect.name}
        log.info("Started", extra=facts | {"peer": database.process, "runs_jobs": settings.run_jobs})
        yield
    log.info("Stopped")
    await clients.close()
    database.close()


def create_app(settings: Settings, host: str = LOOPBACK[0]) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[dict[str, Keyholder]]:
        async with working(settings):
            keyholder = Keyholder(await database.write(EVERYONE, users.owner_id), home.owner_token(settings))
            yield {"keyholder": keyholder}

    app = FastAPI(
        title="Greenlight",
        version=version("greenlight-studio"),
        lifespan=lifespan,
        exception_handlers=HANDLERS,  # type: ignore[arg-type]
        responses={"4XX": {"model": ProblemView}},
        generate_unique_id_function=lambda route: route.name,
        openapi_url="/api/openapi.json",
        # Those pages load their scripts from the internet.
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    named = filter(None, settings.allowed_hosts.lower().replace(" ", "").split(","))
    app.add_middleware(BodyLimit, most_bytes=MAX_FILE_MB * 2**20)
    app.add_middleware(Access, hosts=frozenset([*LOOPBACK, host.lower(), *named]))
    for routes in ROUTES:
        app.include_router(routes.router)
    app.frontend("/", directory=PAGE, fallback="index.html", check_dir=False)
    return app
