"""Finds room for new nodes: shots in their storyboard, the rest beside their inputs or under everything else."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

from sqlalchemy import select

from greenlight.assets.intake import Asset
from greenlight.canvas.nodes import Frame, Node
from greenlight.canvas.operations import Create
from greenlight.canvas.recipes import Recipe
from greenlight.core.transaction import Db

WIDTH = 320
GAP = 56
# Leaves room for the edges to curve.
INPUT_GAP = 140
ROW_LENGTH = 4
COLUMN_LENGTH = 3
MOST_STACKED = 8
ASPECTS = {"text": 1.6, "group": 1.6, "subject": 1.6, "fact": 3.2, "audio": 2.5}
# A storyboard has rows of shots. Each shot has its key frame on top, then its clip, then its speech.
LANES = ("image", "video", "audio")
SHOTS_IN_A_ROW = 10


def shot_frame(group: Frame, number: int, kind: str, aspect: float) -> Frame:
    width, height = (round(WIDTH * min(max(side, 0.25), 1)) for side in (aspect, 1 / aspect))
    sound = round(width / ASPECTS["audio"])
    row, column = divmod(number - 1, SHOTS_IN_A_ROW)
    x = group.x + GAP + column * (width + GAP)
    y = group.y + GAP + row * (2 * height + sound + 4 * GAP) + LANES.index(kind) * (height + GAP)
    return Frame.nearest(x, y, width, sound if kind == "audio" else height)


def around(group: Frame, member: Frame) -> Frame:
    width = max(group.width, member.x + member.width + GAP - group.x)
    height = max(group.height, member.y + member.height + GAP - group.y)
    return Frame.nearest(group.x, group.y, width, height)


class Placer:
    """Serves one batch."""

    def __init__(self, db: Db, canvas_id: str, creations: Sequence[Create]) -> None:
        self._db, self._canvas_id = db, canvas_id
        self._shots = [(each, shot.number) for each in creations if (shot := each.fields.shot) and shot.number]
        subjects = (each.fields.inputs for each in creations if each.kind == "subject")
        self._last_portraits = {inputs[-1].node_id for inputs in subjects if inputs}
        users = (each for each in creations if each.kind != "subject" and not each.fields.shot)
        feeding = {link.node_id for each in users for link in each.fields.inputs or []}
        feeding &= {each.node_id for each in creations if not each.fields.inputs}
        # What other new nodes are made from stands in one column, so that no edge runs behind a neighbour.
        self._stacked = feeding if len(feeding) <= MOST_STACKED else set()
        self._row: list[Frame] = []
        self._beside: Counter[tuple[float, float]] = Counter()

    @cached_property
    def _taken(self) -> list[Frame]:
        return self._db.all(select(Node.frame).where(Node.canvas_id == self._canvas_id, ~Node.deleted))

    @cached_property
    def _stack(self) -> tuple[float, float]:
        self._row = []
        return self._in_a_row()

    def place(self, create: Create, asset: Asset | None, sources: list[Node], group: Node | None) -> Frame:
        if numbers := [number for each, number in self._shots if each.fields.group_id == create.node_id]:
            frame = self._storyboard(max(numbers), self._shot_aspect(create.node_id))
        elif group and create.fields.shot and create.fields.shot.number and create.kind in LANES:
            frame = self._in_storyboard(group, create.fields.shot.number, create.kind)
        elif create.node_id in self._stacked:
            frame = self._free(*self._stack, _aspect(create, asset))
        else:
            # What is made from shots stands beside their whole storyboard.
            boards = [self._db.find(Node, each.group_id) for each in sources if each.shot.number and each.group_id]
            frame = self._loose(_aspect(create, asset), [each.frame for each in [*sources, *boards] if each])
        if create.node_id in self._last_portraits and self._row and self._row[-1] is frame:
            # The row goes on after the place where its subject will stand.
            self._row[-1] = frame.model_copy(update={"x": frame.x + WIDTH + INPUT_GAP})
        self._taken.append(frame)
        return frame

    def _loose(self, aspect: float, inputs: list[Frame]) -> Frame:
        frame = self._free(*(self._next_to(inputs) if inputs else self._in_a_row()), aspect)
        if not inputs:
            self._row.append(frame)
        return frame

    def _free(self, x: float, y: float, aspect: float) -> Frame:
        """There, or as far below as it takes."""
        height = round(WIDTH / min(max(aspect, 0.25), 4))
        column = (frame for frame in self._taken if frame.x < x + WIDTH + GAP and x < frame.x + frame.width + GAP)
        for other in sorted(column, key=lambda frame: frame.y):
            if other.y < y + height + GAP:
                y = max(y, other.y + other.height + GAP)
        return Frame.nearest(x, y, WIDTH, height)

    def _storyboard(self, shots: int, aspect: float) -> Frame:
        """With room for all that its shots will have."""
        self._row = []
        x, y = self._in_a_row()
        frame = Frame.nearest(x, y + GAP, WIDTH, WIDTH)
        for number in range(1, shots + 1):
            frame = around(frame, shot_frame(frame, number, LANES[-1], aspect))
        return frame

    def _in_storyboard(self, group: Node, number: int, kind: str) -> Frame:
        frame = shot_frame(group.frame, number, kind, self._shot_aspect(group.id))
        # A second node in one lane, such as a last frame, lies a little over the first.
        while frame in self._taken:
            frame = frame.model_copy(update={"x": frame.x + GAP / 2, "y": frame.y + GAP / 2})
        group.frame = around(group.frame, frame)
        self._taken.append(group.frame)
        return Frame.nearest(**dict(frame))

    def _shot_aspect(self, group_id: str) -> float:
        there = select(Node.frame).where(Node.group_id == group_id, Node.kind.in_(LANES[:2]), ~Node.deleted)
        if first := self._db.scalar(there.order_by(Node.number).limit(1)):
            return first.width / first.height
        coming = (each for each, _ in self._shots if each.fields.group_id == group_id and each.kind != "audio")
        return next((_aspect(each, None) for each in coming), 1)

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


def _aspect(create: Create, asset: Asset | None) -> float:
    recipe = create.fields.recipe or Recipe()
    if create.kind in ASPECTS:
        return ASPECTS[create.kind]
    if asset and asset.width and asset.height:
        return asset.width / asset.height
    ratio = recipe.layout.pixels if recipe.layout and recipe.layout.pixels else recipe.ratio_for(create.kind)
    return float(Fraction(ratio.replace(":", "/").replace("x", "/")))
