"""How the model describes a shot, and how new shots find their group and their cut."""

import re
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from pydantic import BaseModel, Field
from sqlalchemy import select

from greenlight.canvas import storyboards
from greenlight.canvas.nodes import Node, unused_id
from greenlight.canvas.operations import Create, Fields, Operation, Update
from greenlight.canvas.recipes import FRAMES, MOST_LINES, MOST_SHOTS, Input, Recipe, Shot
from greenlight.core.errors import Problem
from greenlight.core.transaction import Db
from greenlight.core.wording import Line, Sentence, language_of
from greenlight.creation.conversations import Task
from greenlight.media import scripts

Script = tuple[str, list[scripts.Line]]


class ShotDraft(BaseModel, extra="forbid"):
    number: int | None = Field(
        None,
        ge=1,
        le=MOST_SHOTS,
        description="Shared by its key frame, clip and speech. Each part of a split has its own",
    )
    lines: Line | None = Field(None, description="Of the script, as a1:3-5,8")
    dialogue: Sentence | None = Field(None, description="Only if not that of the lines")
    seconds: int | None = Field(None, ge=1, le=600, description="If a still, or trimmed")


def merged(old: Shot, draft: ShotDraft, script_named: Callable[[str], Script]) -> Shot:
    """The program copies the lines and their dialogue, so the model cannot reword them by accident."""
    given = draft.model_dump(exclude_none=True, exclude={"lines"})
    if draft.lines:
        script_id, covered = _lines_named(draft.lines, script_named)
        spoken = "\n".join(line.spoken for line in covered if line.spoken)
        given = {"script": script_id, "lines": list(map(str, covered)), "revised": None, "dialogue": spoken} | given
    shot = old.model_copy(update=given)
    if not shot.number:
        raise Problem("A shot needs a number.")
    return shot


def _lines_named(written: str, script_named: Callable[[str], Script]) -> Script:
    wanted = written.replace(" ", "")
    if not re.fullmatch(r"[\w-]+:\d{1,6}(-\d{1,6})?(,\d{1,6}(-\d{1,6})?)*", wanted):
        raise Problem(f"Write lines as a1:3-5,8 (the script, then its line numbers), not as {written}.")
    name, _, ranges = wanted.partition(":")
    script_id, lines = script_named(name)
    spans = [(int(each.split("-")[0]), int(each.split("-")[-1])) for each in ranges.split(",")]
    if not all(1 <= first <= last <= len(lines) for first, last in spans):
        raise Problem(f"{name} has lines 1 to {len(lines)}, not {ranges}. Read {name}/script for their numbers.")
    if sum(last - first + 1 for first, last in spans) > MOST_LINES:
        raise Problem(f"One shot covers {MOST_LINES} lines at most.")
    return script_id, [line for first, last in spans for line in lines[first - 1 : last] if line.kind != "other"]


def gather(db: Db, task: Task, operations: Sequence[Operation]) -> list[Operation]:
    """Puts new shots, with their key frames, in a group. Gives the operation that creates it, if one must."""
    created = {each.node_id: each for each in operations if isinstance(each, Create)}
    _number_key_frames(db, operations, created)
    new = [each for each in created.values() if each.fields.shot]
    if not new:
        return []
    group, there = _film_continued(db, task, new)
    _give_speech_its_words(new, there)
    # Those that were approved for later have their group.
    loose = [each for each in new if not each.fields.group_id]
    if not loose:
        return []
    group_id = group.id if group else unused_id(db, task.id, "shots")
    for each in loose:
        each.fields.group_id = group_id
    if group:
        return []
    title = "分镜" if language_of("".join(each.fields.title or "" for each in loose)) == "zh" else "Shots"
    return [Create(op="create", node_id=group_id, kind="group", fields=Fields(title=title))]


def _number_key_frames(db: Db, operations: Sequence[Operation], created: dict[str, Create]) -> None:
    """A clip and its key frame are one shot, whichever of them came first."""
    pairs = [
        (each.node_id, link.node_id) for each in operations for link in each.fields.inputs or [] if link.role in FRAMES
    ]
    for pair in pairs:
        clip, frame = (created.get(node_id) or db.find(Node, node_id) for node_id in pair)
        if clip and frame and frame.kind == "image" and (number := _number(clip) or _number(frame)):
            for each in (clip, frame):
                if isinstance(each, Create) and not each.fields.shot:
                    each.fields.shot = Shot(number=number)


def _film_continued(db: Db, task: Task, new: list[Create]) -> tuple[Node | None, list[Node]]:
    """The group that these shots add to, and its present shots."""
    opens_a_script = any(shot.number == 1 and shot.lines for each in new if (shot := each.fields.shot))
    group = storyboard(db, task, own_only=opens_a_script)
    there = storyboards.members(db, group.id) if group else []
    clip_numbers = [_number(each) for each in new if each.kind == "video"]
    has_first_clip = any(node.kind == "video" and node.shot.number == 1 for node in there)
    # Several clips that count from 1 again are another film.
    if has_first_clip and 1 in clip_numbers and len(clip_numbers) > 1:
        return None, []
    return group, there


def _number(node: Node | Create) -> int:
    shot = node.fields.shot if isinstance(node, Create) else node.shot
    return shot.number if shot else 0


def _give_speech_its_words(new: list[Create], there: list[Node]) -> None:
    shots = [*(node.shot for node in there), *(each.fields.shot for each in new if each.fields.shot)]
    said = {shot.number: shot.dialogue for shot in shots if shot.dialogue}
    for each in new:
        if each.kind == "audio" and (recipe := each.fields.recipe) and not recipe.prompt and each.fields.shot:
            recipe.prompt = each.fields.shot.dialogue or said.get(each.fields.shot.number)


class _Member(NamedTuple):
    """A shot's node, whether it exists or is about to."""

    id: str
    kind: str
    recipe: Recipe


def fill_cuts(db: Db, task: Task, operations: Sequence[Operation], later: Collection[str]) -> list[Operation]:
    """A new cut takes all the shots and their shape, unless it says otherwise. An old one gains the new shots."""
    created = [each for each in operations if isinstance(each, Create)]
    cuts = [(each, recipe) for each in created if (recipe := each.fields.recipe) and recipe.cut]
    new = [_Member(each.node_id, each.kind, each.fields.recipe or Recipe()) for each in created if each.fields.shot]
    is_new_film = any(each.kind == "group" for each in created)
    group = storyboard(db, task) if (cuts or new) and not is_new_film else None
    there = storyboards.members(db, group.id) if group else []
    members = [_Member(node.id, node.kind, node.recipe) for node in there] + new
    for cut, recipe in cuts:
        ready = [each for each in members if cut.node_id in later or each.id not in later]
        ratios = (each.recipe.ratio_for(each.kind) for each in ready if each.kind != "audio")
        cut.fields.inputs = cut.fields.inputs or [Input(node_id=each.id) for each in ready]
        recipe.ratio = recipe.ratio or next(ratios, None)
    old_cut = storyboards.cut_of(db, group.id) if group else None
    return _extend(old_cut, [each.id for each in new if each.id not in later], operations) if old_cut else []


def _extend(cut: Node, node_ids: list[str], operations: Sequence[Operation]) -> list[Operation]:
    """Unless the operations delete the cut, or give it other inputs themselves."""
    listed = next((each for each in operations if each.node_id == cut.id), None)
    update = listed or Update(op="update", node_id=cut.id, fields=Fields(), base={})
    if update.fields.inputs in (None, cut.inputs) and not update.fields.deleted:
        update.fields.inputs = [*cut.inputs, *(Input(node_id=each) for each in node_ids)]
    return [] if listed else [update]


def storyboard(db: Db, task: Task, *, own_only: bool = False) -> Node | None:
    """The newest group of shots. With `own_only`, only if it was made during this task."""
    query = select(Node).where(Node.canvas_id == task.canvas_id, Node.kind == "group", ~Node.deleted)
    if own_only:
        query = query.where(Node.created_at >= task.created_at)
    return next((each for each in db.all(query.order_by(Node.number.desc())) if storyboards.members(db, each.id)), None)
