"""Canvases as wholes."""

from datetime import datetime

from sqlalchemy import func, or_, select

from greenlight.canvas.nodes import Canvas, Node, Take
from greenlight.core import events
from greenlight.core.events import Event
from greenlight.core.transaction import Db

COVERS = 3


def save(db: Db, canvas_id: str, name: str) -> Canvas:
    canvas = db.find(Canvas, canvas_id) or Canvas(id=canvas_id)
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


def covers(db: Db) -> dict[str, list[str]]:
    """For each canvas, the assets of its newest pictures. A join would read every take for every canvas."""
    pictured = (
        select(Take.asset_id).join(Node, Node.take_id == Take.id).where(Node.canvas_id == Canvas.id, ~Node.deleted)
    )
    newest = pictured.order_by(Node.number.desc()).limit(1).correlate(Canvas)
    query = select(Canvas.id, *(newest.offset(at).scalar_subquery() for at in range(COVERS)))
    return {canvas_id: list(filter(None, assets)) for canvas_id, *assets in db.execute(query)}
