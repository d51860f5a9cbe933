"""Rows that have their table's fields and rules, but no session to track them. They load many times as fast.

A field is decoded when it is first read. A relationship is loaded when it is first read, and then for all the rows
that came with this one.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from inspect import isfunction
from typing import TYPE_CHECKING, Any

from sqlalchemy import Select, select
from sqlalchemy.orm import RelationshipProperty, class_mapper

from greenlight.core import queries
from greenlight.core.queries import Decoder, Prepared, Value
from greenlight.core.tables import AnyRow, Record, Row

if TYPE_CHECKING:
    from greenlight.core.transaction import Db

# PostgreSQL limits the values in one query.
KEYS_AT_ONCE = 20_000


class PlainRows:
    """Those of one transaction. A record is always the same object; any other row is a copy, as of the last flush."""

    def __init__(self, db: "Db") -> None:
        self.db = db
        self._known: defaultdict[type[Row], dict[str, Any]] = defaultdict(dict)
        # By the table that they lead to.
        self._links_of_records: defaultdict[type[Row], list[tuple[Any, str]]] = defaultdict(list)
        self._batches: list[list[Any]] = []

    def find(self, table: type[AnyRow], row_id: str) -> AnyRow | None:
        known: AnyRow | None = self._known[table].get(row_id)
        return known or self.row(lambda id: select(table).where(table.id == id), row_id)

    def row(self, build: Callable[..., Select[AnyRow]], *values: Value) -> AnyRow | None:
        return next(iter(self.rows(build, *values)), None)

    def rows(self, build: Callable[..., Select[AnyRow]], *values: Value) -> list[AnyRow]:
        return self.fetch(*queries.prepared(build, values, self.db.only_of))

    def fetch(self, query: Prepared, given: dict[str, Any]) -> list[Any]:
        connection = self.db.for_reading
        found = query.as_columns.fetch(connection, given)
        return self.made(query.table, found, as_stored=connection.dialect.name == "sqlite")

    def made(self, table: type[AnyRow], found: Iterable[Sequence[Any]], *, as_stored: bool) -> list[AnyRow]:
        plain, names = _shape(table, as_stored)
        known, at = self._known[table], names.index("id")
        rows: list[Any] = []
        for values in found:
            if (row := known.get(values[at])) is None:
                row = known[values[at]] = plain()
                row.__dict__.update(zip(names, values, strict=True), _source=self)
            row.__dict__["_came_with"] = rows
            rows.append(row)
        self._batches.append(rows)
        return rows.copy()

    def related(self, link: RelationshipProperty[Any], row: Any) -> object:
        [(near, far)], table = link.local_remote_pairs or [], link.mapper.class_
        if not row._came_with:
            raise RuntimeError(f"{link} can be read only while its transaction lasts.")
        waiting = [each for each in row._came_with if link.key not in each.__dict__]
        keys = {getattr(each, near.name) for each in waiting} - {None}
        found: defaultdict[str, list[Any]] = defaultdict(list)
        if far.primary_key:
            found.update({key: [known] for key in keys if (known := self._known[table].get(key))})
        missing = list(keys - found.keys())
        for start in range(0, len(missing), KEYS_AT_ONCE):
            for each in self.rows(
                lambda keys: select(table).where(far.in_(keys)).order_by(*link.order_by or ()),
                missing[start : start + KEYS_AT_ONCE],
            ):
                found[getattr(each, far.name)].append(each)
        for each in waiting:
            others = found[getattr(each, near.name)]
            each.__dict__[link.key] = others if link.uselist else others[0] if others else None
        if isinstance(row, Record):
            self._links_of_records[table] += ((each, link.key) for each in waiting)
        return row.__dict__[link.key]

    def forget_links_to(self, table: type[Row]) -> None:
        for row, key in self._links_of_records.pop(table, ()):
            row.__dict__.pop(key, None)

    def forget_links(self) -> None:
        for table in list(self._links_of_records):
            self.forget_links_to(table)

    def forget(self, table: type[Row], row_id: str) -> None:
        del self._known[table][row_id]
        self.forget_links_to(table)

    def forget_copies(self) -> None:
        for table in {*self._known, *self._links_of_records}:
            if not issubclass(table, Record):
                self._known.pop(table, None)
                self.forget_links_to(table)

    def close(self) -> None:
        """Cycles would keep the rows until the collector comes, and it stops the process while it looks."""
        self.forget_links()
        self._known.clear()
        for rows in self._batches:
            rows.clear()


class _Plain:
    def __setattr__(self: Any, name: str, value: object) -> None:
        self._source.db.records.change(self, name, value)


@dataclass
class _OnFirstUse:
    name: str
    get: Callable[[Any], object]

    def __get__(self, row: Any, _owner: type) -> object:
        value = row.__dict__[self.name] = self.get(row)
        return value


@dataclass
class _Decoded:
    name: str
    stored: str
    decode: Decoder

    def __get__(self, row: Any, _owner: type) -> object:
        value = row.__dict__[self.name] = self.decode(row.__dict__[self.stored])
        return value


@cache
def _shape(table: type[Row], as_stored: bool) -> tuple[type, list[str]]:
    """The class of a table's plain rows, and the names under which its columns are kept."""
    mapper, names = class_mapper(table), []
    ours = [each for each in reversed(table.__mro__) if issubclass(each, Row)]
    members = {name: rule for each in ours for name, rule in vars(each).items() if _is_rule(name, rule)}
    for field in mapper.column_attrs:
        name = field.key
        if field.deferred:
            members[name] = _OnFirstUse(name, partial(_deferred, table, name))
        elif as_stored and (decode := queries.decoder(field.columns[0])):
            members[name] = _Decoded(name, f"stored {name}", decode)
            names.append(f"stored {name}")
        else:
            names.append(name)
    members |= {link.key: _OnFirstUse(link.key, partial(_related, link)) for link in mapper.relationships}
    # With `__class__`, they pass `isinstance` too.
    return type(table.__name__, (_Plain,), members | {"__class__": table}), names


def _is_rule(name: str, member: object) -> bool:
    return isinstance(member, property) or (isfunction(member) and not name.startswith("__"))


def _deferred(table: type[Row], name: str, row: Any) -> object:
    return row._source.db.value(lambda id: select(getattr(table, name)).where(table.id == id), row.id)


def _related(link: RelationshipProperty[Any], row: Any) -> object:
    return row._source.related(link, row)
