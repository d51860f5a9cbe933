"""Queries that are built once, and that any owner's transaction can run on its own rows."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from sqlalchemy import RowMapping, Select, bindparam
from sqlalchemy.orm import class_mapper, with_loader_criteria

from greenlight.core.tables import Owned

Query = TypeVar("Query", bound=Select[*tuple[Any, ...]])

# A query with this option fails unless it is given `acting_for`.
OWN_ROWS = with_loader_criteria(Owned, lambda table: table.owner_id == bindparam("acting_for"), include_aliases=True)

_built: dict[tuple[object, ...], Any] = {}


def prepared(
    build: Callable[..., Query], values: tuple[object, ...], owner_id: str | None
) -> tuple[Query, dict[str, object]]:
    """`build` is called once, with a placeholder for each value. It may close over constants only."""
    given = {f"value_{position}": value for position, value in enumerate(values)}
    key = owner_id is None, build.__module__, build.__code__, *(cell.cell_contents for cell in build.__closure__ or ())
    if key not in _built:
        query = build(*map(bindparam, given)).execution_options(prepared=True)
        _built[key] = query if owner_id is None else query.options(OWN_ROWS)
    return _built[key], given | {"acting_for": owner_id}


@cache
def untracked(query: Select[Any]) -> Callable[[RowMapping], Any] | None:
    """Makes its rows without a session, which takes a fraction of the time. None if they have more to load."""
    mapper = class_mapper(query.column_descriptions[0]["entity"])

    def make(values: RowMapping) -> Any:
        row = mapper.class_manager.new_instance()
        vars(row).update(values)
        return row

    return None if mapper.relationships or any(each.deferred for each in mapper.column_attrs) else make
