"""The append-only record of money. A hold is closed once: settled at what it really cost, or released."""

from typing import Literal

from sqlalchemy import BigInteger, CheckConstraint, Index, String, func, select, text
from sqlalchemy.orm import Mapped, aliased, mapped_column

from greenlight.core.database import Db
from greenlight.core.money import Money
from greenlight.core.tables import OnCanvas

EntryKind = Literal["hold", "settle", "release"]


def _once(name: str, condition: str) -> Index:
    return Index(name, "job_id", unique=True, sqlite_where=text(condition), postgresql_where=text(condition))


class Entry(OnCanvas):
    __tablename__ = "ledger_entries"
    __table_args__ = (
        _once("one_hold_a_job", "kind = 'hold'"),
        _once("one_closing_a_job", "kind <> 'hold'"),
        CheckConstraint("micros >= 0", name="not_negative"),
    )

    job_id: Mapped[str] = mapped_column(index=True)
    kind: Mapped[EntryKind] = mapped_column(String)
    micros: Mapped[int] = mapped_column(BigInteger)
    currency: Mapped[str]


def record(db: Db, kind: EntryKind, amount: Money, *, canvas_id: str, job_id: str) -> None:
    db.insert(Entry(kind=kind, micros=amount.micros, currency=amount.currency, canvas_id=canvas_id, job_id=job_id))


def spent(db: Db, canvas_id: str) -> list[Money]:
    rows = db.execute(
        select(Entry.currency, func.sum(Entry.micros))
        .where(Entry.canvas_id == canvas_id, Entry.kind == "settle")
        .group_by(Entry.currency)
    )
    return [Money(micros=int(micros), currency=currency) for currency, micros in rows]


def held(db: Db, canvas_id: str) -> list[Money]:
    closing = aliased(Entry)
    closed = select(closing.id).where(closing.job_id == Entry.job_id, closing.kind != "hold").exists()
    rows = db.execute(
        select(Entry.currency, func.sum(Entry.micros))
        .where(Entry.canvas_id == canvas_id, Entry.kind == "hold", ~closed)
        .group_by(Entry.currency)
    )
    return [Money(micros=int(micros), currency=currency) for currency, micros in rows]


def charges(db: Db, job_ids: list[str]) -> dict[str, Money]:
    entries = db.all(select(Entry).where(Entry.job_id.in_(job_ids), Entry.kind == "settle"))
    return {entry.job_id: Money(micros=entry.micros, currency=entry.currency) for entry in entries}
