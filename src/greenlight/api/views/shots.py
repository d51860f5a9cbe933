"""A group of shots as clients see it."""

from pydantic import Field

from greenlight.api.views.nodes import AssetView, View, node_views
from greenlight.canvas import graph, shot_checks, storyboards
from greenlight.canvas.nodes import Node
from greenlight.canvas.storyboards import Row, ShotSummary
from greenlight.core.transaction import Db
from greenlight.core.wording import Words


class ShotRow(ShotSummary):
    lead_id: str = Field(description="Its clip, or else its picture.")
    picture_ids: list[str] = Field(description="Its clip and key frames, whose inputs its subjects are.")
    due_ids: list[str] = Field(description="What to order for it: all that is missing or stale, or else its lead.")
    subject_ids: list[str]
    asset: AssetView | None = Field(description="What a cut would show.")


class ShotTable(View):
    rows: list[ShotRow]
    seconds: float
    checks: list[Words]
    cut_id: str | None
    missing_ids: list[str] = Field(description="What could be made, and has no take yet.")
    candidate_ids: list[str] = Field(description="Members that could become shots, in reading order.")


def shot_table(db: Db, group: Node) -> ShotTable:
    members = storyboards.members(db, group.id)
    rows, cut = storyboards.rows(members), storyboards.cut_of(db, group.id)
    views = node_views(
        db, [node for row in rows for node in row.nodes], graph.upstream(db, {each.id for each in members})
    )
    missing = [each.id for each in views if not each.take_id and each.state in ("ready", "failed")]
    due = {*missing, *(each.id for each in views if each.state == "stale")}
    return ShotTable(
        rows=[_row(row, due) for row in rows],
        missing_ids=missing,
        seconds=sum(row.screen_seconds for row in rows),
        checks=shot_checks.of(db, rows),
        cut_id=cut.id if cut else None,
        candidate_ids=[node.id for node in storyboards.candidates(db, group.id)],
    )


def _row(row: Row, due: set[str]) -> ShotRow:
    return ShotRow(
        **dict(row.summary),
        lead_id=row.lead.id,
        picture_ids=list(dict.fromkeys(node.id for node in row.pictures)),
        due_ids=[node.id for node in row.nodes if node.id in due] or [row.lead.id],
        subject_ids=[node.id for node in row.subjects],
        asset=AssetView.model_validate(row.take.asset) if row.take else None,
    )
