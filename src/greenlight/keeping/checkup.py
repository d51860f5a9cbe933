"""Looks over a studio's data, and changes none of it. Each check yields what is wrong."""

import os
import shutil
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from sqlalchemy import inspect, select

from greenlight.accounts.vault import VaultMark
from greenlight.assets.storage import storage
from greenlight.core import home
from greenlight.core.database import DATABASE_FILE, database
from greenlight.core.ids import digest
from greenlight.core.settings import Settings
from greenlight.core.transaction import EVERYONE, Db
from greenlight.core.wording import Words
from greenlight.generation import catalogue
from greenlight.generation.connections import Connection
from greenlight.generation.orders import AT_WORK, UNSETTLED, Item, Job
from greenlight.generation.providers.interface import providers
from greenlight.keeping import gaps, schema
from greenlight.ledger.entries import Entry

# Room for the largest upload, and its previews.
LEAST_FREE_MB = 250


def data_folder(settings: Settings) -> Iterator[Words]:
    folder = settings.home
    nearest = next(each for each in (folder, *folder.parents) if each.exists())
    inside = [each for each in (folder / DATABASE_FILE, folder / "files") if each.exists()]
    for path in (nearest, *inside):
        if not os.access(path, os.R_OK | os.W_OK) or not nearest.is_dir():
            yield Words(en=f"{path} cannot be written to by this user.", zh=f"当前用户无法写入 {path}。")
    if os.name == "posix" and folder.is_dir() and folder.stat().st_mode & 0o077:
        yield Words(
            en=f"Other users can look into {folder}. Close it with chmod 700.",
            zh=f"其他用户可以查看 {folder}，请用 chmod 700 收紧权限。",
        )
    if (free := shutil.disk_usage(nearest).free // 2**20) < LEAST_FREE_MB:
        yield Words(
            en=f"Only {free} MB are free on its disk. Make room, or empty the trash.",
            zh=f"所在磁盘只剩 {free} MB。请清理磁盘，或清空回收站。",
        )


def version(settings: Settings) -> str | None:
    """Opens the database. None if there is none yet."""
    if schema.is_absent(settings):
        return None
    database.open(settings)
    with database.reading(EVERYONE) as db:
        return schema.revision(db.connection())


def soundness(db: Db) -> Iterator[Words]:
    if database.is_sqlite and db.connection().exec_driver_sql("PRAGMA quick_check").scalar() != "ok":
        yield Words(en="It is damaged. Restore a backup.", zh="数据库已损坏，请从备份恢复。")


def files(settings: Settings, db: Db | None) -> Iterator[Words]:
    # A folder is made at the first start.
    if not db and not (settings.storage_url or "").startswith("s3:"):
        return
    storage.open(settings, probe=False)
    present = storage.listing()
    yield from gaps.describe(gaps.lost_files(db.connection(), present), []) if db else []


def keys(settings: Settings, db: Db) -> Iterator[Words]:
    key, connection = home.existing_vault_key(settings), db.connection()
    yield from gaps.describe({}, gaps.unreadable_keys(connection, key))
    marked = not database.is_sqlite and inspect(connection).has_table(VaultMark.__tablename__)
    if marked and db.scalar(select(VaultMark.id)) not in (None, digest(key)):
        yield Words(
            en="The database was set up with another GREENLIGHT_SECRET.",
            zh="这个数据库是用另一个 GREENLIGHT_SECRET 建立的。",
        )


def ledger(db: Db) -> Iterator[Words]:
    """Each paid job holds its price once, and that hold is open exactly while the job may still cost."""
    books: defaultdict[str, dict[str, Any]] = defaultdict(dict)
    for entry in db.execute(
        select(Entry.call_id, Entry.kind, Entry.micros, Entry.currency).where(Entry.kind != "chat")
    ):
        books[entry.call_id][entry.kind] = (entry.micros, entry.currency)
    wrong = []
    for job_id, state, request in db.execute(select(Job.id, Job.state, Item.request).join(Job.item)):
        price, book = request.price, books.pop(job_id, {})
        held = book.get("hold") == (price and (price.micros, price.currency))
        if not held or (price and set(book) not in _entries_when(state)):
            wrong.append(job_id)
    # The rest were on canvases that have been deleted, so they must be closed.
    wrong += [job_id for job_id, book in books.items() if set(book) not in _entries_when("failed")]
    if wrong:
        names = ", ".join(wrong[: gaps.NAMES_SHOWN])
        yield Words(
            en=f"The entries of {len(wrong)} job(s) do not fit their price or state: {names}.",
            zh=f"有 {len(wrong)} 项任务的账目与其价格或状态不符：{names}。",
        )


def _entries_when(state: str) -> list[set[str]]:
    held, charged = [{"hold"}], [{"hold", "settle"}, {"hold", "release", "late"}]
    if state in ("succeeded", "undelivered"):
        return charged
    # A result that was charged but not delivered can be fetched again.
    if state in ("fetching", "unknown"):
        return held + charged
    return held if state in AT_WORK else [*charged, {"hold", "release"}]


def plugins_in_use(db: Db) -> Iterator[Words]:
    services = set(db.all(select(Connection.service))) - set(catalogue.services())
    unsettled = db.all(select(Item.request).join(Item.job).where(Job.state.in_(UNSETTLED)))
    for name in sorted(services | ({request.provider for request in unsettled} - set(providers()))):
        yield Words(
            en=f"{name} is in use, but its plugin is not installed.", zh=f"{name} 正在使用，但它的插件没有安装。"
        )
