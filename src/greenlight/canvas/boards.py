"""Canvases as wholes."""

from sqlalchemy import func, select

from greenlight.canvas.nodes import Canvas
from greenlight.core import events
from greenlight.core.database import Db
from greenlight.core.events import Event


def save(db: Db, canvas_id: str, name: str) -> Canvas:
    canvas = db.get(Canvas, canvas_id) or Canvas(id=canvas_id)
    canvas.name = name
    events.announce(db, canvas_id)
    return db.insert(canvas)


def newest_first(db: Db) -> list[Canvas]:
    changed = select(Event.created_at).where(Event.canvas_id == Canvas.id).order_by(Event.number.desc()).limit(1)
    return db.all(select(Canvas).order_by(func.coalesce(changed.scalar_subquery(), Canvas.created_at).desc()))
