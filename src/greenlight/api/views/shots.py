"""A group of shots as clients see it."""

from pydantic import Field

from greenlight.api.views.nodes import AssetView, View
from greenlight.canvas import storyboards
from greenlight.canvas.nodes import Node
from greenlight.canvas.storyboards import Row
from greenlight.core.database import Db
from greenlight.core.wording import Words


class ShotRow(View):
    number: int
    lead_id: str = Field(description="Its clip, or else its picture.")
    node_ids: list[str] = Field(description="The lead, key frames and speech.")
    asset: AssetView | None = Field(description="What a cut would show.")
    lines: list[str]
    dialogue: str
    subject_ids: list[str]
    seconds: float
    crowded: bool = Field(description="Its dialogue takes longer than it lasts.")


class ShotTable(View):
    rows: list[ShotRow]
    seconds: float
    checks: list[Words]
    cut_id: str | None


def shot_table(db: Db, group: Node) -> ShotTable:
    rows, cut = storyboards.rows(storyboards.members(db, group.id)), storyboards.cut_of(db, group.id)
    return ShotTable(
        rows=list(map(_row, rows)),
        seconds=sum(row.seconds for row in rows),
        checks=storyboards.checks(db, rows),
        cut_id=cut.id if cut else None,
    )


def _row(row: Row) -> ShotRow:
    return ShotRow(
        number=row.number,
        lead_id=row.lead.id,
        node_ids=[node.id for node in row.nodes],
        asset=AssetView.model_validate(row.take.asset) if row.take else None,
        lines=row.lines,
        dialogue=row.dialogue,
        subject_ids=[node.id for node in row.subjects],
        seconds=row.seconds,
        crowded=row.is_crowded,
    )
