"""Canvases as wholes."""

from collections import defaultdict
from datetime import datetime

from sqlalchemy import func, or_, select

from greenlight.canvas.nodes import Canvas, Node, Take
from greenlight.core import events
from greenlight.core.database import Db
from greenlight.core.events import Event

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
