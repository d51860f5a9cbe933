"""Nodes for reading only, oldest first."""

from collections.abc import Iterable

from sqlalchemy import select

from greenlight.canvas.nodes import Node
from greenlight.core.transaction import Db


def on_canvas(db: Db, canvas_id: str) -> list[Node]:
    return db.plain.rows(
        lambda id: select(Node).where(Node.canvas_id == id, ~Node.deleted).order_by(Node.number), canvas_id
    )


def by_id(db: Db, node_ids: Iterable[str]) -> dict[str, Node]:
    """Deleted ones too."""
    found = db.plain.rows(lambda ids: select(Node).where(Node.id.in_(ids)).order_by(Node.number), list(node_ids))
    return {node.id: node for node in found}
