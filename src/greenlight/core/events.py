"""The numbered log of what changed on each canvas. It is written by the commit itself, so no change can skip it."""

from collections import defaultdict
from collections.abc import Collection
from functools import partial

from sqlalchemy import ForeignKey, Select, UniqueConstraint, event, func, insert, inspect, select
from sqlalchemy.orm import Mapped, mapped_column

from greenlight.core.hub import hub
from greenlight.core.peers import peers
from greenlight.core.records import Records
from greenlight.core.tables import OnCanvas, Owned, Typed
from greenlight.core.transaction import Db

EVENTS_AT_ONCE = 500
# In a JSON list.
ID_BYTES = 35


class Event(Owned):
    __tablename__ = "events"
    __table_args__ = (UniqueConstraint("canvas_id", "number"),)

    canvas_id: Mapped[str] = mapped_column(ForeignKey("canvases.id"))
    number: Mapped[int]
    subjects: Mapped[set[str]] = mapped_column(Typed(set[str]))


_APPEND = insert(Event)


def last_number(db: Db, canvas_id: str) -> int:
    return db.value(lambda id: select(func.max(Event.number)).where(Event.canvas_id == id), canvas_id) or 0


def since(db: Db, canvas_id: str, number: int) -> dict[int, set[str]]:
    """The subjects of the next events, by number."""

    def query(id: str, number: int) -> Select[int, set[str]]:
        later = select(Event.number, Event.subjects).where(Event.canvas_id == id, Event.number > number)
        return later.order_by(Event.number).limit(EVENTS_AT_ONCE)

    return dict(db.ask(query, canvas_id, number))


def last_subjects(db: Db, canvas_id: str, count: int) -> set[str]:
    """Of that many events, but for those that changed more than that many things."""

    def query(id: str) -> Select[set[str]]:
        small = select(Event.subjects).where(Event.canvas_id == id, func.length(Event.subjects) < count * ID_BYTES)
        return small.order_by(Event.number.desc()).limit(count)

    return set().union(*db.column(query, canvas_id))


def announce(db: Db, canvas_id: str, *subjects: str) -> None:
    db.info.setdefault("changed", defaultdict(set))[canvas_id].update(subjects)


def append(db: Db, canvas_id: str) -> int:
    """Logs what has changed so far. The commit does this by itself; call it only to learn the number."""
    # Counted under the owner's write lock. A database sequence would commit out of order.
    number = last_number(db, canvas_id)
    if (subjects := db.info.get("changed", {}).pop(canvas_id, None)) is None:
        return number
    row = {"owner_id": db.owner_id, "canvas_id": canvas_id, "number": number + 1, "subjects": subjects}
    db.connection().execute(_APPEND, row)
    db.after_commit.append(partial(hub.changed, canvas_id))
    peers.tell_on_commit(db, "changed", canvas_id)
    return number + 1


def _collect(db: Db, row: Owned, changed: Collection[str]) -> None:
    if isinstance(row, OnCanvas):
        announce(db, row.canvas_id, *row.subjects(set(changed)))


Records.listeners.append(_collect)


@event.listens_for(Db, "after_flush")
def _collect_tracked(db: Db, _context: object) -> None:
    for row in (row for row in (*db.new, *db.dirty) if isinstance(row, OnCanvas)):
        state = inspect(row)
        touched = set(state.attrs.keys()) - state.unmodified
        _collect(db, row, [name for name in touched if state.attrs[name].history.has_changes()])


@event.listens_for(Db, "before_commit")
def _append_all(db: Db) -> None:
    if db.in_nested_transaction():
        return
    db.flush()
    for canvas_id in list(db.info.get("changed", ())):
        append(db, canvas_id)
