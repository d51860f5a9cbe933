"""The append-only record of money. A hold is closed once: settled at what it really cost, or released."""

from collections.abc import Set
from functools import cache
from typing import Literal, NamedTuple

from sqlalchemy import (
    BigInteger,
    CheckConstraint,
    ColumnElement,
    Index,
    Select,
    String,
    UniqueConstraint,
    func,
    select,
    text,
)
from sqlalchemy.orm import Mapped, aliased, mapped_column

from greenlight.core.money import Money
from greenlight.core.tables import OnCanvas, Record
from greenlight.core.transaction import Db

# `late` charges for a result that arrived after a person had released its hold. `chat` has no hold.
EntryKind = Literal["hold", "settle", "release", "late", "chat"]
CHARGES: tuple[EntryKind, ...] = ("settle", "late", "chat")
_CLOSING = text("kind IN ('settle', 'release')")


class Account(NamedTuple):
    canvas_id: str
    task_id: str | None
    # The job, or the call to a chat model.
    call_id: str


class Entry(Record, OnCanvas):
    __tablename__ = "ledger_entries"
    __table_args__ = (
        UniqueConstraint("call_id", "kind"),
        Index("one_closing_a_hold", "call_id", unique=True, sqlite_where=_CLOSING, postgresql_where=_CLOSING),
        # For limits. It begins with the currency so that SQLite cannot prefer it for any other query of an owner's.
        Index("spending", "currency", "owner_id", "created_at"),
        CheckConstraint("micros >= 0", name="not_negative"),
    )

    # Not a foreign key: what was spent outlives its canvas.
    canvas_id: Mapped[str] = mapped_column(index=True, sort_order=-1)
    task_id: Mapped[str | None]
    call_id: Mapped[str]
    kind: Mapped[EntryKind] = mapped_column(String)
    micros: Mapped[int] = mapped_column(BigInteger)
    currency: Mapped[str]

    @property
    def amount(self) -> Money:
        return Money(micros=self.micros, currency=self.currency)

    def subjects(self, changed: Set[str]) -> list[str]:
        return []


def record(db: Db, kind: EntryKind, account: Account, amount: Money) -> None:
    db.insert(Entry(kind=kind, micros=amount.micros, currency=amount.currency, **account._asdict()))


def hold(db: Db, account: Account, amount: Money) -> None:
    record(db, "hold", account, amount)


def close(db: Db, call_id: str, charge: Money | None) -> None:
    made = {each.kind: each for each in db.rows(lambda id: select(Entry).where(Entry.call_id == id), call_id)}
    if not (opening := made.pop("hold", None)):
        return
    account = Account(opening.canvas_id, opening.task_id, call_id)
    if not made:
        record(db, "settle" if charge else "release", account, charge or opening.amount)
    elif charge and made.keys() == {"release"}:
        record(db, "late", account, charge)


def spent(db: Db, *conditions: ColumnElement[bool]) -> list[Money]:
    return _sums(db, Entry.kind.in_(CHARGES), *conditions)


def held(db: Db, *conditions: ColumnElement[bool]) -> list[Money]:
    return _sums(db, is_open_hold(), *conditions)


def on_canvas(db: Db, canvas_id: str) -> tuple[list[Money], list[Money]]:
    """What is spent and what is held."""
    sums = db.ask(_canvas_sums, canvas_id)
    return (
        [Money(micros=int(micros), currency=currency) for currency, micros, _ in sums if micros is not None],
        [Money(micros=int(micros), currency=currency) for currency, _, micros in sums if micros is not None],
    )


def _canvas_sums(canvas_id: str) -> Select[str, int | None, int | None]:
    total = func.sum(Entry.micros)
    sums = select(Entry.currency, total.filter(Entry.kind.in_(CHARGES)), total.filter(is_open_hold()))
    return sums.where(Entry.canvas_id == canvas_id).group_by(Entry.currency).order_by(Entry.currency)


@cache
def is_open_hold() -> ColumnElement[bool]:
    """Built once, because making an alias takes longer than the query."""
    closing = aliased(Entry)
    closed = select(closing.id).where(closing.call_id == Entry.call_id, closing.kind != "hold").exists()
    return (Entry.kind == "hold") & ~closed


def charges(db: Db, call_ids: list[str]) -> dict[str, Money]:
    if not call_ids:
        return {}
    found = db.ask(_charges, call_ids)
    return {call_id: Money(micros=micros, currency=currency) for call_id, micros, currency in found}


def _charges(call_ids: list[str]) -> Select[str, int, str]:
    return select(Entry.call_id, Entry.micros, Entry.currency).where(
        Entry.call_id.in_(call_ids), Entry.kind.in_(CHARGES)
    )


def _sums(db: Db, *conditions: ColumnElement[bool]) -> list[Money]:
    sums = select(Entry.currency, func.sum(Entry.micros)).where(*conditions).group_by(Entry.currency)
    return [
        Money(micros=int(micros), currency=currency) for currency, micros in db.execute(sums.order_by(Entry.currency))
    ]
