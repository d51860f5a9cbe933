"""Alembic's entry point. The caller passes a connection, inside its own transaction."""

from typing import Literal

from alembic import context
from sqlalchemy import TypeDecorator

from greenlight.core.tables import Row


def _as_plain_type(kind: str, item: object, _context: object) -> str | Literal[False]:
    """A migration must not depend on classes that will change after it."""
    return f"sa.{item.impl!r}" if kind == "type" and isinstance(item, TypeDecorator) else False


context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Row.metadata,
    render_as_batch=True,
    render_item=_as_plain_type,
    # On SQLite, DBOS keeps its own tables in the same file.
    include_name=lambda name, kind, _parents: kind != "table" or name in Row.metadata.tables,
)
context.run_migrations()
