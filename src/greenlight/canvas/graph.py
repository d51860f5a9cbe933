"""What depends on what."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from sqlalchemy import Select, select
from sqlalchemy.orm import InstrumentedAttribute

from greenlight.canvas.nodes import Edge, Node
from greenlight.core.transaction import Db


def upstream(db: Db, node_ids: Collection[str]) -> list[Node]:
    """These nodes and all that they are made from, for reading."""
    return db.plain.rows(_upstream, list(node_ids))


def _upstream(node_ids: Collection[str]) -> Select[Node]:
    return select(Node).where(Node.id.in_(_reach(node_ids, Edge.target_id, Edge.source_id))).order_by(Node.number)


def downstream_ids(db: Db, node_ids: Collection[str], *, strictly: bool = False) -> set[str]:
    """All that is made from these nodes and, unless `strictly`, they themselves."""
    if strictly:
        node_ids = db.column(lambda ids: select(Edge.target_id).where(Edge.source_id.in_(ids)), list(node_ids))
    if not node_ids:
        return set()
    return set(db.column(lambda ids: _reach(ids, Edge.source_id, Edge.target_id), list(node_ids)))


def _reach(node_ids: Collection[str], near: InstrumentedAttribute[str], far: InstrumentedAttribute[str]) -> Select[str]:
    reached = select(Node.id).where(Node.id.in_(node_ids)).cte(recursive=True)
    reached = reached.union(select(far).join(reached, near == reached.c.id))
    return select(reached.c.id)


def stale_ids(nodes: Iterable[Node]) -> set[str]:
    """Generated takes whose recipe or inputs have changed since, or whose input is stale. Pass a closed set."""
    users = defaultdict(list)
    found, subjects = [], set()
    for node in nodes:
        if node.kind == "subject":
            subjects.add(node.id)
        if (basis := node.take and node.take.basis) and basis != node.basis():
            found.append(node.id)
        if basis or node.id in subjects:
            for edge in node.live_edges:
                users[edge.source_id].append(node.id)
    stale = set()
    while found:
        stale.add(node_id := found.pop())
        found += users.pop(node_id, [])
    return stale - subjects
