"""Writes records. Each is a single row that stands alone, so a statement does it in a third of a session's time."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from sqlalchemy import Insert, Update, bindparam, insert, update
from sqlalchemy.orm import class_mapper

from greenlight.core.ids import new_id
from greenlight.core.plain import PlainRows
from greenlight.core.tables import Record, Row

if TYPE_CHECKING:
    from greenlight.core.transaction import Db

AnyRecord = TypeVar("AnyRecord", bound=Record)
# Is given what the written fields were before: None for those of a new record.
Listener = Callable[["Db", Record, Mapping[str, Any]], None]


class Records:
    listeners: ClassVar[list[Listener]] = []

    def __init__(self, db: "Db", plain: PlainRows) -> None:
        self._db, self._plain = db, plain
        self._unsaved: dict[Record, dict[str, Any]] = {}
        # Puts the objects back when a savepoint is rolled back.
        self.undo: list[Callable[[], object]] = []

    def insert(self, new: AnyRecord) -> AnyRecord:
        db, table = self._db, type(new)
        new.id, new.owner_id = new.id or new_id(), db.owner_id
        db.flush()
        given = [name for name in vars(new) if not name.startswith("_")]
        db.connection().execute(_insert(table), _values(new, given))
        self._plain.forget_links_to(table)
        record = db.require(table, new.id)
        self.undo.append(partial(self._plain.forget, table, new.id))
        self._tell(record, dict.fromkeys(_columns(table)))
        return record

    def change(self, row: object, name: str, value: object) -> None:
        if not (isinstance(row, Record) and self._db.writes and self._db.in_transaction()):
            raise AttributeError(f"This {type(row).__name__} is for reading only.")
        if (old := getattr(row, name)) != value:
            if name.endswith("_id"):
                self._plain.forget_links()
            self._unsaved.setdefault(row, {}).setdefault(name, old)
            self.undo.append(partial(vars(row).update, {name: old}))
            vars(row)[name] = value

    def save(self) -> None:
        unsaved, self._unsaved = self._unsaved, {}
        for record, before in unsaved.items():
            self._db.connection().execute(_update(record.__class__), _values(record, before) | {"row_id": record.id})
            self._tell(record, before)

    def roll_back_to(self, mark: int) -> None:
        self._unsaved.clear()
        while len(self.undo) > mark:
            self.undo.pop()()

    def _tell(self, record: Record, before: Mapping[str, Any]) -> None:
        for listener in self.listeners:
            listener(self._db, record, before)


def _values(record: Record, fields: Iterable[str]) -> dict[str, object]:
    columns = _columns(record.__class__)
    return {columns[name]: getattr(record, name) for name in fields}


@cache
def _columns(table: type[Record]) -> dict[str, str]:
    return {field.key: field.columns[0].name for field in class_mapper(table).column_attrs}


@cache
def _insert(table: type[Record]) -> Insert:
    return insert(Row.metadata.tables[table.__tablename__])


@cache
def _update(table: type[Record]) -> Update:
    stored = Row.metadata.tables[table.__tablename__]
    return update(stored).where(stored.c.id == bindparam("row_id"))
