"""What every table has in common."""

from collections.abc import Set
from datetime import UTC, datetime
from typing import Any, TypeVar

from pydantic import TypeAdapter
from sqlalchemy import DateTime, Dialect, ForeignKey, MetaData, String, Text, TypeDecorator
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from greenlight.core.ids import new_id

# That an integer column holds.
LARGEST_NUMBER = 2**31 - 1


def now() -> datetime:
    return datetime.now(UTC)


class Moment(TypeDecorator[datetime]):
    """UTC. SQLite forgets the zone."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value.replace(tzinfo=UTC) if value and not value.tzinfo else value


class Typed(TypeDecorator[Any]):
    """A Pydantic value stored as JSON. Assign a new value to change it: edits in place are not seen."""

    impl = Text
    cache_ok = True

    def __init__(self, annotation: Any) -> None:
        super().__init__()
        self._adapter: TypeAdapter[Any] = TypeAdapter(annotation)

    def process_bind_param(self, value: Any, dialect: Dialect) -> str | None:
        return None if value is None else self._adapter.dump_json(value, exclude_computed_fields=True).decode()

    def process_result_value(self, value: str | None, dialect: Dialect) -> Any:
        return None if value is None else self._adapter.validator.validate_json(value)


class Row(DeclarativeBase):
    # SQLite can only alter constraints that have names.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "ck": "ck_%(table_name)s_%(constraint_name)s",
        }
    )

    id: Mapped[str] = mapped_column(String, primary_key=True, default=new_id, sort_order=-3)
    created_at: Mapped[datetime] = mapped_column(Moment, default=now, sort_order=-1)


AnyRow = TypeVar("AnyRow", bound=Row)


class Owned(Row):
    """A row that only its owner's transactions can see."""

    __abstract__ = True

    owner_id: Mapped[str] = mapped_column(ForeignKey("users.id"), sort_order=-2)


class OnCanvas(Owned):
    """A row whose changes the pages showing that canvas hear about."""

    __abstract__ = True

    canvas_id: Mapped[str] = mapped_column(ForeignKey("canvases.id"), index=True, sort_order=-1)

    def subjects(self, changed: Set[str]) -> list[str]:
        """The ids of what looks different when these fields change."""
        return [self.id]


class Record(Owned):
    """A row that each round of work writes, and so is always plain. Make one with `Db.insert`, naming others by id."""

    __abstract__ = True
