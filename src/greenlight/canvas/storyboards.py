"""A group of shots. The key frame, clip and speech that share a number are one shot."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from pydantic import BaseModel, Field
from sqlalchemy import select

from greenlight.assets.intake import Asset
from greenlight.canvas import graph
from greenlight.canvas.nodes import Edge, Node, Take
from greenlight.canvas.operations import Fields, Update
from greenlight.canvas.placement import around, shot_frame
from greenlight.canvas.recipes import fill
from greenlight.canvas.tidying import in_reading_order
from greenlight.core.errors import Conflict
from greenlight.core.matching import occurs, plain
from greenlight.core.transaction import Db
from greenlight.media import scripts, tables
from greenlight.media.cuts.captions import seconds_to_say

STILL_SECONDS = 3
# Speakers differ, so a line must overrun by more than this before it is called too long.
SLACK_SECONDS = 0.5


class ShotSummary(BaseModel):
    number: int
    title: str
    node_ids: list[str] = Field(description="Its clip, pictures and speech, in that order.")
    lines: list[str]
    outdated: bool = Field(False, description="Its dialogue or cast has moved on from its lines.")
    dialogue: str
    seconds: float
    crowded: bool = Field(description="Its dialogue takes longer than it lasts.")


@dataclass(frozen=True)
class Row:
    """One shot. A node without a number makes a row of its own."""

    number: int
    # The clip first, then pictures, then speech.
    nodes: list[Node]

    @property
    def lead(self) -> Node:
        return self.nodes[0]

    @property
    def speech(self) -> list[Node]:
        return [node for node in self.nodes if node.kind == "audio"]

    @property
    def take(self) -> Take | None:
        """The most finished thing to look at: the clip, or else its key frame."""
        return next((node.take for node in self.pictures if node.take), None)

    @property
    def lines(self) -> list[str]:
        return next((node.shot.lines for node in self.nodes if node.shot.lines), [])

    @property
    def script(self) -> list[str]:
        """Its lines, or what the user has made of them."""
        revised = next((node.shot.revised for node in self.nodes if node.shot.revised is not None), None)
        return self.lines if revised is None else revised.splitlines()

    @property
    def outgrows_script(self) -> bool:
        """It says what its script does not, or shows someone who came or was renamed later and is not named there."""
        if not (script := "\n".join(self.script)):
            return False
        first = min(node.number for node in self.nodes)
        recast = (each for each in self.subjects if each.number > first or "title" in each.versions)
        said = [self.dialogue, *(fill(node.prompt, node.facts) for node in self.speech)]
        return not (all(_is_drawn_from(each, script) for each in said) and all(occurs(e.name, script) for e in recast))

    @property
    def dialogue(self) -> str:
        written = next((node.shot.dialogue for node in self.nodes if node.shot.dialogue), "")
        return written or "\n".join(fill(node.prompt, node.facts) for node in self.speech)

    @property
    def seconds(self) -> float:
        made = self.lead.take.asset.seconds if self.lead.take else None
        return self.lead.shot.seconds or self.lead.recipe.duration or made or STILL_SECONDS

    @property
    def screen_seconds(self) -> float:
        """In a cut, where it is held until its speech has ended."""
        return max(self.seconds, sum(node.take.asset.seconds or 0 for node in self.speech if node.take))

    @property
    def spoken_seconds(self) -> float:
        """Measured once all its speech is made, and until then estimated."""
        made = [node.take.asset.seconds or 0 for node in self.speech if node.take]
        return sum(made) if made and len(made) == len(self.speech) else seconds_to_say(self.dialogue)

    @property
    def is_crowded(self) -> bool:
        return self.spoken_seconds > self.seconds + SLACK_SECONDS

    @property
    def pictures(self) -> list[Node]:
        return [node for node in [*self.nodes, *self.lead.key_frames] if node.kind != "audio"]

    @property
    def subjects(self) -> list[Node]:
        sources = (edge.source for node in self.pictures for edge in node.live_edges)
        return list({each.id: each for each in sources if each.kind == "subject"}.values())

    @property
    def summary(self) -> ShotSummary:
        return ShotSummary(
            number=self.number,
            title=self.lead.name,
            node_ids=[node.id for node in self.nodes],
            lines=list(map(readable, self.script)),
            outdated=self.outgrows_script,
            dialogue=self.dialogue,
            seconds=self.seconds,
            crowded=self.is_crowded,
        )


def _is_drawn_from(said: str, script: str) -> bool:
    """Word for word and in order. The script has more: speakers, asides and action."""
    spoken, written = (iter(re.findall(r"[a-z]+|\d+|\w", plain(each))) for each in (said, script))
    return all(word in written for word in spoken)


def members(db: Db, group_id: str) -> list[Node]:
    """Those that are shots, for reading."""
    return [node for node in _media_in(db, group_id) if node.shot.number]


def candidates(db: Db, group_id: str) -> list[Node]:
    """The pictures and clips that could become shots, in reading order."""
    media = _media_in(db, group_id)
    frames = {frame.id for node in media for frame in node.key_frames}
    loose = (node for node in media if not (node.shot.number or node.recipe.cut or node.id in frames))
    return in_reading_order(node for node in loose if node.kind != "audio")


def _media_in(db: Db, group_id: str) -> list[Node]:
    wanted = set(db.scalars(select(Node.id).where(Node.group_id == group_id, ~Node.deleted)))
    return [node for node in graph.upstream(db, wanted) if node.id in wanted and node.is_media]


def cut_of(db: Db, group_id: str) -> Node | None:
    """The newest cut that has most of this group's shots, which a trailer does not."""
    users = select(Edge.target_id).join(Node, Node.id == Edge.source_id).where(Node.group_id == group_id)
    found = db.all(select(Node).where(Node.id.in_(users), Node.kind == "video", ~Node.deleted).order_by(Node.number))
    cuts = [node for node in found if node.recipe.cut]
    numbers = {node.shot.number for node in members(db, group_id)} if cuts else set()
    for cut in reversed(cuts):
        included = {edge.source.shot.number for edge in cut.live_edges if edge.source.group_id == group_id}
        if len(included) > len(numbers) / 2:
            return cut
    return None


def rows(nodes: Iterable[Node]) -> list[Row]:
    """Shots come in the order of their numbers, and the other nodes keep their places among them."""
    sharing: defaultdict[int | str, list[Node]] = defaultdict(list)
    for node in nodes:
        # A second clip with one number follows the first, and is never hidden behind it.
        is_second = node.kind == "video" and any(each.kind == "video" for each in sharing.get(node.shot.number, []))
        sharing[node.id if is_second or not node.shot.number else node.shot.number].append(node)
    found = [Row(each[0].shot.number, sorted(each, key=_clip_first)) for each in sharing.values()]
    shots = iter(sorted((row for row in found if row.number), key=lambda row: row.number))
    return [next(shots) if row.number else row for row in found]


def _clip_first(node: Node) -> int:
    return ("video", "image", "audio").index(node.kind)


def script_lines(db: Db, script_id: str) -> list[scripts.Line]:
    """A script is a file, or a text node."""
    if asset := db.find(Asset, script_id):
        return scripts.lines(asset.text())
    return scripts.lines(node.text) if (node := db.find(Node, script_id)) and not node.deleted else []


def reorder(db: Db, group: Node, lead_ids: list[str]) -> list[Update]:
    """Numbers the shots from 1 in this order, and moves each to its place."""
    shots = {row.lead.id: row for row in rows(_media_in(db, group.id)) if row.number or row.lead.id in lead_ids}
    if sorted(shots) != sorted(lead_ids):
        raise Conflict("The shots have been changed in the meantime.", "分镜在此期间已被修改。")
    frames = (row.lead.frame for row in shots.values() if row.lead.kind != "audio")
    aspect = next((frame.width / frame.height for frame in frames), 1)
    updates, grown = [], group.frame
    for number, lead_id in enumerate(lead_ids, 1):
        if shots[lead_id].number == number:
            continue
        for node in shots[lead_id].nodes:
            frame = shot_frame(group.frame, number, node.kind, aspect)
            grown = around(grown, frame)
            updates.append(Update.of(node, Fields(shot=node.shot.model_copy(update={"number": number}), frame=frame)))
    return [*updates, Update.of(group, Fields(frame=grown))]


def readable(line: str) -> str:
    """A table's row, without its bars."""
    return " · ".join(filter(None, tables.cells(line) or [line]))
