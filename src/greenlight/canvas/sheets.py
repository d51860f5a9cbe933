"""Nodes for reading only. Plain objects with the same rules load five times as fast as tracked rows."""

from types import SimpleNamespace
from typing import Any, cast

from sqlalchemy import ColumnElement, Select, select

from greenlight.assets.intake import Asset
from greenlight.canvas.nodes import Edge, Node, Take
from greenlight.core.database import Db

_NODE = (Node.id, Node.number, Node.kind, Node.title, Node.text, Node.recipe, Node.frame, Node.take_id, Node.group_id)
_ASSET: tuple[Any, ...] = (
    Asset.name,
    Asset.kind,
    Asset.media_type,
    Asset.size_bytes,
    Asset.width,
    Asset.height,
    Asset.seconds,
)
_ASSET += (Asset.has_sound, Asset.generated, Asset.sha256)
_RULES = {name: rule for name, rule in vars(Node).items() if isinstance(rule, property) or name == "basis"}
_Plain = type("PlainNode", (SimpleNamespace,), _RULES)
_PlainAsset = type("PlainAsset", (SimpleNamespace,), {"measures": Asset.measures})


def load(db: Db, chosen: ColumnElement[bool]) -> list[Node]:
    """`chosen` must take in all that its nodes are made from, deleted or not."""
    wanted = select(Node.id).where(chosen)
    query = select(*_NODE, Node.shot, Node.deleted, Node.versions).where(chosen).order_by(Node.number)
    nodes = {row["id"]: _Plain(**row, edges=[], takes=[]) for row in _rows(db, query)}
    edges = (
        select(Edge.target_id, Edge.source_id, Edge.role, Edge.slot)
        .where(Edge.target_id.in_(wanted))
        .order_by(Edge.position)
    )
    for row in _rows(db, edges):
        nodes[row["target_id"]].edges.append(SimpleNamespace(**row, source=nodes[row["source_id"]]))
    takes = select(Take.node_id, Take.id, Take.job_id, Take.basis, Take.findings, Take.asset_id, *_ASSET)
    for row in _rows(db, takes.join(Take.asset).where(Take.node_id.in_(wanted)).order_by(Take.created_at)):
        take = SimpleNamespace(**row, asset=_PlainAsset(**row | {"id": row["asset_id"]}))
        nodes[row["node_id"]].takes.append(take)
    return cast(list[Node], list(nodes.values()))


def on_canvas(db: Db, canvas_id: str) -> list[Node]:
    return [node for node in load(db, Node.canvas_id == canvas_id) if not node.deleted]


def _rows(db: Db, query: Select[*tuple[Any, ...]]) -> list[dict[str, Any]]:
    result = db.execute(query)
    names = list(result.keys())
    return [dict(zip(names, row, strict=True)) for row in result]
