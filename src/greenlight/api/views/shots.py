"""A group of shots as clients see it."""

from pydantic import Field

from greenlight.api.views.nodes import AssetView, View
from greenlight.canvas import storyboards
from greenlight.canvas.nodes import Node
from greenlight.canvas.storyboards import Row, ShotSummary
from greenlight.core.database import Db
from greenlight.core.wording import Words


class ShotRow(ShotSummary):
    lead_id: str = Field(description="Its clip, or else its picture.")
    picture_ids: list[str] = Field(description="Its clip and key frames, whose inputs its subjects are.")
    speech_id: str | None = Field(description="The sound that says exactly its dialogue.")
    subject_ids: list[str]
    asset: AssetView | None = Field(description="What a cut would show.")


class ShotTable(View):
    rows: list[ShotRow]
    seconds: float
    checks: list[Words]
    cut_id: str | None
    candidate_ids: list[str] = Field(description="Members that could become shots, in reading order.")


def shot_table(db: Db, group: Node) -> ShotTable:
    rows, cut = storyboards.rows(storyboards.members(db, group.id)), storyboards.cut_of(db, group.id)
    return ShotTable(
        rows=list(map(_row, rows)),
        seconds=sum(row.seconds for row in rows),
        checks=storyboards.checks(db, rows),
        cut_id=cut.id if cut else None,
        candidate_ids=[node.id for node in storyboards.candidates(db, group.id)],
    )


def _row(row: Row) -> ShotRow:
    return ShotRow(
        **dict(row.summary),
        lead_id=row.lead.id,
        picture_ids=list(dict.fromkeys(node.id for node in row.pictures)),
        speech_id=next((node.id for node in row.speech if node.prompt == row.dialogue.strip()), None),
        subject_ids=[node.id for node in row.subjects],
        asset=AssetView.model_validate(row.take.asset) if row.take else None,
    )
