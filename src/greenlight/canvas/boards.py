"""Canvases as wholes."""

from collections import defaultdict
from datetime import datetime
from graphlib import TopologicalSorter

from sqlalchemy import func, or_, select

from greenlight.canvas import batches, sheets
from greenlight.canvas.nodes import Canvas, Node, Take
from greenlight.canvas.operations import Create, Fields
from greenlight.core import events
from greenlight.core.database import Db
from greenlight.core.events import Event
from greenlight.core.ids import digest, new_id

COVERS = 3


def save(db: Db, canvas_id: str, name: str) -> Canvas:
    canvas = db.get(Canvas, canvas_id) or Canvas(id=canvas_id)
    canvas.name = name
    events.announce(db, canvas_id)
    return db.insert(canvas)


def trash(db: Db, canvas_id: str, *, trashed: bool) -> None:
    """Nothing is removed, and jobs go on."""
    db.require(Canvas, canvas_id).trashed = trashed
    events.announce(db, canvas_id)


def duplicate(db: Db, source_id: str, canvas_id: str, name: str) -> Canvas:
    """The nodes as they look now, each with its chosen take. Conversations, jobs and money stay behind."""
    source = db.require(Canvas, source_id)
    if copy := db.get(Canvas, canvas_id):
        return copy
    nodes = {node.id: node for node in sheets.on_canvas(db, source.id)}
    needs = {node.id: [node.group_id, *(each.node_id for each in node.inputs)] for node in nodes.values()}
    creations = []
    for node in (nodes[each] for each in TopologicalSorter(needs).static_order() if each in nodes):
        fields = Fields(
            title=node.title, text=node.text, frame=node.frame, recipe=node.recipe if node.is_media else None
        )
        fields.shot = node.shot if node.is_media else None
        fields.inputs = [each.model_copy(update={"node_id": digest(canvas_id, each.node_id)}) for each in node.inputs]
        fields.group_id = digest(canvas_id, node.group_id) if node.group_id in nodes else None
        asset_id = node.take.asset_id if node.take else None
        creations.append(
            Create(op="create", node_id=digest(canvas_id, node.id), kind=node.kind, asset_id=asset_id, fields=fields)
        )
    copy = save(db, canvas_id, name)
    batches.apply(db, copy.id, new_id(), creations)
    return copy


def newest_first(db: Db, search: str, *, trashed: bool) -> list[tuple[Canvas, datetime]]:
    """With when each last changed. The search covers its name, and its nodes' titles and text."""
    last = select(Event.created_at).where(Event.canvas_id == Canvas.id).order_by(Event.number.desc()).limit(1)
    changed = func.coalesce(last.scalar_subquery(), Canvas.created_at)
    query = select(Canvas, changed).where(Canvas.trashed == trashed).order_by(changed.desc())
    if search:
        named, titled, written = (
            each.icontains(search, autoescape=True) for each in (Canvas.name, Node.title, Node.text)
        )
        query = query.where(
            or_(named, Canvas.id.in_(select(Node.canvas_id).where(~Node.deleted, or_(titled, written))))
        )
    return [(canvas, at) for canvas, at in db.execute(query)]


def covers(db: Db) -> defaultdict[str, list[str]]:
    """For each canvas, the assets of its newest pictures."""
    found: defaultdict[str, list[str]] = defaultdict(list)
    pictured = select(Node.take_id).where(Node.canvas_id == Canvas.id, ~Node.deleted, Node.take_id.is_not(None))
    newest = pictured.order_by(Node.number.desc()).limit(COVERS).correlate(Canvas)
    query = select(Canvas.id, Take.asset_id).join(Take, Take.id.in_(newest)).order_by(Take.created_at.desc())
    for canvas_id, asset_id in db.execute(query):
        found[canvas_id].append(asset_id)
    return found
