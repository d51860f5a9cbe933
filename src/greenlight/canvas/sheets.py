"""Nodes for reading only. Plain objects with the same rules load five times as fast as tracked rows."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, cast

from sqlalchemy import ColumnElement, Result, Select, select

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


def load(db: Db, chosen: Callable[[Any], ColumnElement[bool]], value: object) -> list[Node]:
    """`chosen(value)` must take in all that its nodes are made from, deleted or not."""
    found = _rows(db.ask(lambda value: _nodes(chosen(value)), value))
    nodes = {row["id"]: _Plain(**row, edges=[], takes=[]) for row in found}
    for row in _rows(db.ask(lambda value: _edges(chosen(value)), value)):
        nodes[row["target_id"]].edges.append(SimpleNamespace(**row, source=nodes[row["source_id"]]))
    for row in _rows(db.ask(lambda value: _takes(chosen(value)), value)):
        take = SimpleNamespace(**row, asset=_PlainAsset(**row | {"id": row["asset_id"]}))
        nodes[row["node_id"]].takes.append(take)
    return cast(list[Node], list(nodes.values()))


def on_canvas(db: Db, canvas_id: str) -> list[Node]:
    return [node for node in load(db, _is_on, canvas_id) if not node.deleted]


def _is_on(canvas_id: str) -> ColumnElement[bool]:
    return Node.canvas_id == canvas_id


def _nodes(chosen: ColumnElement[bool]) -> Select[*tuple[Any, ...]]:
    return select(*_NODE, Node.shot, Node.deleted, Node.versions).where(chosen).order_by(Node.number)


def _edges(chosen: ColumnElement[bool]) -> Select[*tuple[Any, ...]]:
    edges = select(Edge.target_id, Edge.source_id, Edge.role, Edge.slot)
    return edges.where(Edge.target_id.in_(select(Node.id).where(chosen))).order_by(Edge.position)


def _takes(chosen: ColumnElement[bool]) -> Select[*tuple[Any, ...]]:
    takes = select(Take.node_id, Take.id, Take.job_id, Take.basis, Take.findings, Take.asset_id, *_ASSET)
    return takes.join(Take.asset).where(Take.node_id.in_(select(Node.id).where(chosen))).order_by(Take.created_at)


def _rows(result: Result[*tuple[Any, ...]]) -> list[dict[str, Any]]:
    names = list(result.keys())
    return [dict(zip(names, row, strict=True)) for row in result]
