"""Finds room for new nodes: in columns beside their inputs, or in rows under everything else."""

from collections import Counter
from functools import cached_property

from sqlalchemy import select

from greenlight.canvas.nodes import Frame, Node
from greenlight.core.database import Db

WIDTH = 320
GAP = 56
# Leaves room for the edges to curve.
INPUT_GAP = 140
ROW_LENGTH = 4
COLUMN_LENGTH = 3


class Placer:
    """Serves one batch."""

    def __init__(self, db: Db, canvas_id: str) -> None:
        self._db, self._canvas_id = db, canvas_id
        self._row: list[Frame] = []
        self._beside: Counter[tuple[float, float]] = Counter()

    @cached_property
    def _taken(self) -> list[Frame]:
        return self._db.all(select(Node.frame).where(Node.canvas_id == self._canvas_id, ~Node.deleted))

    def place(self, aspect: float, inputs: list[Frame]) -> Frame:
        x, y = self._next_to(inputs) if inputs else self._in_a_row()
        height = round(WIDTH / min(max(aspect, 0.25), 4))
        column = (frame for frame in self._taken if frame.x < x + WIDTH + GAP and x < frame.x + frame.width + GAP)
        for other in sorted(column, key=lambda frame: frame.y):
            if other.y < y + height + GAP:
                y = max(y, other.y + other.height + GAP)
        frame = Frame(x=x, y=y, width=WIDTH, height=height)
        self._taken.append(frame)
        if not inputs:
            self._row.append(frame)
        return frame

    def _next_to(self, inputs: list[Frame]) -> tuple[float, float]:
        x, y = max(frame.x + frame.width for frame in inputs) + INPUT_GAP, min(frame.y for frame in inputs)
        self._beside[x, y] += 1
        return x + (self._beside[x, y] - 1) // COLUMN_LENGTH * (WIDTH + GAP), y

    def _in_a_row(self) -> tuple[float, float]:
        if 0 < len(self._row) < ROW_LENGTH:
            return self._row[-1].x + WIDTH + GAP, self._row[0].y
        self._row = []
        x = min((frame.x for frame in self._taken), default=0)
        return x, max((frame.y + frame.height + GAP for frame in self._taken), default=0)
