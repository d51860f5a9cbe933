"""Queries that are built once, and that any owner's transaction can run on its own rows."""

import json
import sqlite3
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, bindparam
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import class_mapper, with_loader_criteria
from sqlalchemy.sql.compiler import ExpandedState

from greenlight.core.tables import Owned

AnySelect = Select[*tuple[Any, ...]]
Decoder = Callable[[Any], Any]
# These need no converting on their way to the database.
Value = str | int | list[str] | list[int]

# A query with this option fails unless it is given `acting_for`.
OWN_ROWS = with_loader_criteria(Owned, lambda table: table.owner_id == bindparam("acting_for"), include_aliases=True)
_SQLITE = sqlite.dialect(paramstyle="named")


class Prepared:
    """SQLite answers in a tenth of the time that SQLAlchemy takes to ask, so it is handed the compiled text."""

    def __init__(self, query: AnySelect, example: dict[str, Any]) -> None:
        self.query, self._example = query, example
        self._lists = [name for name, value in example.items() if isinstance(value, list)]

    @cached_property
    def table(self) -> Any:
        return self.query.column_descriptions[0]["entity"]

    @cached_property
    def as_columns(self) -> "Prepared":
        return Prepared(as_columns(self.query), self._example)

    def fetch(self, connection: Connection, given: dict[str, Any]) -> Sequence[Sequence[Any]]:
        """From SQLite the values come as they are stored, and each still needs its `decoder`."""
        if connection.dialect.name != "sqlite":
            return connection.execute(self.query, given).all()
        values = {**self._compiled.parameters, **given, **{name: json.dumps(given[name]) for name in self._lists}}
        driver: Any = connection.connection.dbapi_connection
        try:
            rows: list[tuple[Any, ...]] = driver.execute(self._compiled.statement, values).fetchall()
        except sqlite3.OperationalError as error:
            raise OperationalError(self._compiled.statement, None, error) from error
        return rows

    def decoded(self, connection: Connection, given: dict[str, Any]) -> Sequence[Sequence[Any]]:
        rows = self.fetch(connection, given)
        if connection.dialect.name != "sqlite" or not any(self._decoders):
            return rows
        return [
            tuple(decode(value) if decode else value for decode, value in zip(self._decoders, row, strict=True))
            for row in rows
        ]

    @cached_property
    def _decoders(self) -> list[Decoder | None]:
        return [decoder(column) for column in self.query.selected_columns]

    @cached_property
    def _compiled(self) -> ExpandedState:
        """A list goes as one JSON value, so that the text is the same for any length."""
        single = self._example | {name: [""] for name in self._lists}
        compiled = self.query.compile(dialect=_SQLITE).construct_expanded_state(single)
        text = compiled.statement
        for name in self._lists:
            text = text.replace(f"(:{name}_1)", f"(SELECT value FROM json_each(:{name}))")
        return compiled._replace(statement=text)


_built: dict[tuple[object, ...], Prepared] = {}


def prepared(
    build: Callable[..., AnySelect], values: Sequence[Value], owner_id: str | None
) -> tuple[Prepared, dict[str, Any]]:
    """`build` is called once, with a placeholder for each value. It may close over constants only."""
    given: dict[str, Any] = {f"value_{position}": value for position, value in enumerate(values)}
    key = owner_id is None, build.__module__, build.__code__, *[cell.cell_contents for cell in build.__closure__ or ()]
    if key not in _built:
        query = build(*map(bindparam, given)).execution_options(prepared=True)
        _built[key] = Prepared(query if owner_id is None else query.options(OWN_ROWS), given | {"acting_for": ""})
    return _built[key], given | {"acting_for": owner_id}


def as_columns(whole_rows: AnySelect) -> AnySelect:
    fields = class_mapper(whole_rows.column_descriptions[0]["entity"]).column_attrs
    return whole_rows.with_only_columns(*(each.class_attribute for each in fields if not each.deferred))


def decoder(column: ColumnElement[Any]) -> Decoder | None:
    return column.type.dialect_impl(_SQLITE).result_processor(_SQLITE, None)
