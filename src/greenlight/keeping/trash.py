"""Emptying the trash: its canvases go with all that hangs on them, and then the files that nothing else uses."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from typing import TypeVar

from sqlalchemy import (
    ColumnElement,
    Connection,
    String,
    Table,
    Text,
    delete,
    event,
    or_,
    select,
    true,
    type_coerce,
)
from sqlalchemy.orm import Mapped

from greenlight.agent import turns
from greenlight.assets.intake import FILES_LOCK, Asset
from greenlight.assets.storage import name_in, storage
from greenlight.canvas.nodes import Canvas
from greenlight.core.database import database
from greenlight.core.errors import NotFound
from greenlight.core.tables import Owned, Row, Typed, now
from greenlight.core.transaction import Db
from greenlight.generation.orders import UNSETTLED, Job
from greenlight.ledger.entries import Entry

T = TypeVar("T")
Rows = Mapping[Table, ColumnElement[bool]]

# Until then an upload that is nowhere may be in a message that is still being written.
UNPLACED_FOR = timedelta(days=7)
AT_ONCE = 50
_ID = re.compile(r"[0-9a-f]{32}")


class Leftover(Owned):
    """Files whose rows are gone. It outlasts a crash or an outage of the store, until the next emptying."""

    __tablename__ = "leftovers"

    # A content hash, or a job's id.
    name: Mapped[str]


def empty(db: Db) -> int:
    """Returns how many canvases stay because money is still moving on them. The ledger is never touched."""
    trashed = set(db.all(select(Canvas.id).where(Canvas.trashed)))
    busy = {*db.all(select(Job.canvas_id).where(Job.state.in_(UNSETTLED)))}
    busy |= {turn.canvas_id for turn in turns.leased(db) if turn.is_leased}
    unwanted = set(db.all(select(Asset.id).where(Asset.created_at < now() - UNPLACED_FOR)))
    names: set[str] = set()
    for canvas_ids in _batches(trashed - busy):
        rows = _hanging_on(canvas_ids)
        unwanted.update(_ids_in(db, rows))
        names.update(db.all(select(Job.id).where(Job.canvas_id.in_(canvas_ids))))
        for table, condition in reversed(list(rows.items())):
            db.connection().execute(delete(table).where(condition))
    unwanted.difference_update(_ids_in(db, _remaining(db.owner_id)))
    for asset_ids in _batches(unwanted.intersection(db.all(select(Asset.id)))):
        names.update(db.scalars(delete(Asset).where(Asset.id.in_(asset_ids)).returning(Asset.sha256)))
    db.add_all(Leftover(name=name) for name in names)
    return len(trashed & busy)


def sweep(owner_id: str) -> int:
    """Deletes the leftover files that no member has a use for, and returns their size."""
    with database.reading(owner_id) as db:
        leftovers = {each.id: each.name for each in db.all(select(Leftover))}
    names, freed = set(leftovers.values()), 0
    files: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for key, size in storage.listing().items() if names else ():
        if name_in(key) in names:
            files[name_in(key)][key] = size
    with ThreadPoolExecutor(16) as pool:
        for batch in _batches(files):
            # No asset is inserted meanwhile, and one that is inserted afterwards stores its files again.
            with database.writing(FILES_LOCK) as db:
                used = set(db.connection().scalars(select(Asset.sha256).where(Asset.sha256.in_(batch))))
                unused = {key: size for name in batch if name not in used for key, size in files[name].items()}
                list(pool.map(storage.delete, unused))
                freed += sum(unused.values())
    with database.writing(owner_id) as db:
        for batch in _batches(leftovers):
            db.execute(delete(Leftover).where(Leftover.id.in_(batch)))
    return freed


def _hanging_on(canvas_ids: list[str]) -> Rows:
    """By foreign keys, parents first."""
    rows: dict[Table, ColumnElement[bool]] = {Row.metadata.tables[Canvas.__tablename__]: Canvas.id.in_(canvas_ids)}
    for table in Row.metadata.sorted_tables:
        links = [key for key in table.foreign_keys if key.column.table in rows]
        if any(key.parent.name == "canvas_id" for key in links):
            rows[table] = table.c.canvas_id.in_(canvas_ids)
        elif links:
            rows[table] = or_(*(key.parent.in_(select(key.column).where(rows[key.column.table])) for key in links))
    return rows


def _remaining(owner_id: str) -> Rows:
    others = (table for table in Row.metadata.sorted_tables if table.name != Asset.__tablename__)
    return {table: table.c.owner_id == owner_id if "owner_id" in table.c else true() for table in others}


def _ids_in(db: Db, rows: Rows) -> Iterator[str]:
    """Assets are named inside messages, cards and undo steps as well as in columns, so all text is searched."""
    for table, condition in rows.items():
        texts = [type_coerce(column, Text) for column in table.c if isinstance(column.type, String | Typed)]
        for row in db.connection().execute(select(*texts).where(condition).execution_options(yield_per=500)):
            yield from _ID.findall(" ".join(filter(None, row)))


def _batches(items: Collection[T]) -> Iterator[list[T]]:
    listed = list(items)
    return (listed[start : start + AT_ONCE] for start in range(0, len(listed), AT_ONCE))


@event.listens_for(Canvas, "before_insert")
def _refuse_a_used_id(_mapper: object, connection: Connection, canvas: Canvas) -> None:
    """A tab left open could make it again by renaming it, and it would show the old one's spending."""
    spent_here = select(Entry.id).where(Entry.canvas_id == canvas.id, Entry.owner_id == canvas.owner_id)
    if connection.scalar(spent_here.limit(1)):
        raise NotFound("This canvas was deleted when the trash was emptied.", "这张画布已随回收站一起清空。")
