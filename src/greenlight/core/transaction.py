"""One transaction. It acts for one owner, and sees and writes that owner's rows alone."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, TypeVar, TypeVarTuple, cast
from weakref import proxy

from sqlalchemy import Connection, Engine, Select, event, select
from sqlalchemy.orm import ORMExecuteState, Session, SessionTransaction

from greenlight.core import queries
from greenlight.core.errors import NotFound
from greenlight.core.plain import PlainRows
from greenlight.core.queries import Value
from greenlight.core.records import Records
from greenlight.core.tables import AnyRow, Owned, Record, Row

T = TypeVar("T")
Columns = TypeVarTuple("Columns")
OwnedRow = TypeVar("OwnedRow", bound=Owned)

# For start-up and sign-in, which run before any owner is known.
EVERYONE = "*"


class Db(Session):
    """Its session tracks only what it may have to write, and no records. All other rows are plain."""

    def __init__(self, engine: Engine, owner_id: str, *, writes: bool) -> None:
        super().__init__(engine, expire_on_commit=False, close_resets_only=False)
        self.owner_id, self.only_of, self.writes = owner_id, None if owner_id == EVERYONE else owner_id, writes
        # Weakly, so that a finished transaction is freed at once.
        self._plain = PlainRows(proxy(self))
        self.records = Records(proxy(self), self._plain)
        self.after_commit: list[Callable[[], object]] = []
        # A session forgets the rows that nothing refers to, and would read them again. A new row that it has
        # forgotten and read again would even outlive the rollback of a rehearsal.
        self.kept: list[object] = []

    @property
    def plain(self) -> PlainRows:
        """For rows that a writing transaction will only read."""
        self.flush()
        return self._plain

    @cached_property
    def for_reading(self) -> Connection:
        """Unlike `connection()`, it begins no savepoint that is due, and so is only for reading."""
        return self.connection()

    def flush(self, objects: Sequence[Any] | None = None) -> None:
        self.records.save()
        super().flush(objects)

    def close(self) -> None:
        super().close()
        self._plain.close()
        self.info.clear()

    def find(self, table: type[AnyRow], row_id: str) -> AnyRow | None:
        if not self._tracks(table):
            return self.plain.find(table, row_id)
        if self.identity_key(table, row_id) in self.identity_map:
            return self.get(table, row_id)
        return self.row(lambda id: select(table).where(table.id == id), row_id)

    def require(self, table: type[OwnedRow], row_id: str) -> OwnedRow:
        if row := self.find(table, row_id):
            return row
        raise NotFound(f"There is no such {table.__name__.lower()}.", "找不到这项内容，它可能已被删除。")

    def insert(self, row: OwnedRow) -> OwnedRow:
        if isinstance(row, Record):
            return self.records.insert(row)
        self.add(row)
        self.flush()
        return row

    def all(self, query: Select[T]) -> list[T]:
        if isinstance(table := query.column_descriptions[0]["expr"], type) and issubclass(table, Record):
            return cast(list[T], self.plain.made(table, self.execute(queries.as_columns(query)), as_stored=False))
        return list(self.scalars(query))

    def ask(self, build: Callable[..., Select[*Columns]], *values: Value) -> list[tuple[*Columns]]:
        """Columns, by a `prepared` query. Those of every change and every turn take longer to build than to run."""
        self.flush()
        query, given = queries.prepared(build, values, self.only_of)
        return cast(list[tuple[*Columns]], query.decoded(self.for_reading, given))

    def column(self, build: Callable[..., Select[T]], *values: Value) -> list[T]:
        return [value for (value,) in self.ask(build, *values)]

    def value(self, build: Callable[..., Select[T]], *values: Value) -> T | None:
        return next(iter(self.column(build, *values)), None)

    def rows(self, build: Callable[..., Select[AnyRow]], *values: Value) -> list[AnyRow]:
        """As `ask`, for whole rows."""
        prepared, given = queries.prepared(build, values, self.only_of)
        if self._tracks(prepared.table):
            return list(self.scalars(prepared.query, given))
        return self.plain.fetch(prepared, given)

    def row(self, build: Callable[..., Select[AnyRow]], *values: Value) -> AnyRow | None:
        return next(iter(self.rows(build, *values)), None)

    def _tracks(self, table: type[Row]) -> bool:
        return self.writes and not issubclass(table, Record)


@event.listens_for(Db, "after_flush")
def _outdate_copies(db: Db, _context: object = None) -> None:
    db._plain.forget_copies()


@event.listens_for(Db, "after_transaction_create")
def _mark_savepoint(db: Db, transaction: SessionTransaction) -> None:
    if transaction.nested:
        db.info[transaction] = len(db.records.undo), len(db.after_commit)


@event.listens_for(Db, "after_soft_rollback")
def _return_to_savepoint(db: Db, transaction: SessionTransaction) -> None:
    if transaction.nested:
        changes, callbacks = db.info[transaction]
        db.records.roll_back_to(changes)
        del db.after_commit[callbacks:]
        _outdate_copies(db)


@event.listens_for(Db, "do_orm_execute")
def _hide_others_rows(state: ORMExecuteState) -> None:
    assert isinstance(state.session, Db)
    if not state.is_select:
        _outdate_copies(state.session)
    if (owner_id := state.session.only_of) is not None and not state.is_insert:
        assert not isinstance(state.parameters, Sequence), "Updates by primary key would not be restricted."
        state.parameters = {**(state.parameters or {}), "acting_for": owner_id}
        if not (state.execution_options.get("prepared") or state.is_column_load or state.is_relationship_load):
            state.statement = state.statement.options(queries.OWN_ROWS)


@event.listens_for(Db, "loaded_as_persistent")
@event.listens_for(Db, "transient_to_pending")
def _keep(db: Db, row: object) -> None:
    assert not isinstance(row, Record), "It would have a plain twin."
    db.kept.append(row)


@event.listens_for(Db, "transient_to_pending")
def _stamp_owner(db: Db, row: object) -> None:
    if isinstance(row, Owned):
        row.owner_id = db.owner_id
