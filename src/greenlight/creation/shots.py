"""How the model describes a shot, and the question that a shot beyond every model's limit brings."""

import re
from collections.abc import Callable, Collection, Sequence

from pydantic import BaseModel, Field
from sqlalchemy import select

from greenlight.canvas import storyboards
from greenlight.canvas.nodes import Node
from greenlight.canvas.operations import Create, Fields, Operation, Update
from greenlight.canvas.recipes import FRAMES, MOST_LINES, MOST_SHOTS, Input, Recipe, Shot
from greenlight.core.database import Db
from greenlight.core.errors import Problem
from greenlight.core.ids import digest
from greenlight.core.wording import Line, Sentence, Words, language_of
from greenlight.creation import brief
from greenlight.creation.conversations import Task
from greenlight.creation.questions import Option, Question, Questions
from greenlight.generation import connections
from greenlight.media import scripts

LONG_SHOTS = "long_shots"

Script = tuple[str, list[scripts.Line]]


class ShotDraft(BaseModel, extra="forbid"):
    number: int | None = Field(None, ge=1, le=MOST_SHOTS, description="Shared by its key frame, clip and speech")
    lines: Line | None = Field(None, description="Of the script, as a1:3-5,8")
    dialogue: Sentence | None = Field(None, description="Only if not that of the lines")
    seconds: int | None = Field(None, ge=1, le=600, description="If a still, or trimmed")


def merged(old: Shot, draft: ShotDraft, script_named: Callable[[str], Script]) -> Shot:
    """The program copies the lines and their dialogue, so the model cannot reword them by accident."""
    given = draft.model_dump(exclude_none=True, exclude={"lines"})
    if draft.lines:
        if not re.fullmatch(r"[\w-]+:\d{1,6}(-\d{1,6})?(,\d{1,6}(-\d{1,6})?)*", wanted := draft.lines.replace(" ", "")):
            raise Problem(f"Write lines as a1:3-5,8 (the script, then its line numbers), not as {draft.lines}.")
        name, _, ranges = wanted.partition(":")
        script_id, lines = script_named(name)
        spans = [(int(each.split("-")[0]), int(each.split("-")[-1])) for each in ranges.split(",")]
        if not all(1 <= first <= last <= len(lines) for first, last in spans):
            raise Problem(f"{name} has lines 1 to {len(lines)}, not {ranges}. Read {name}/script for their numbers.")
        if sum(last - first + 1 for first, last in spans) > MOST_LINES:
            raise Problem(f"One shot covers {MOST_LINES} lines at most.")
        covered = [line for first, last in spans for line in lines[first - 1 : last] if line.kind != "other"]
        spoken = "\n".join(line.spoken for line in covered if line.spoken)
        given = {"script": script_id, "lines": list(map(str, covered)), "dialogue": spoken} | given
    if not (shot := old.model_copy(update=given)).number:
        raise Problem("A shot needs a number.")
    return shot


def gather(db: Db, task: Task, operations: Sequence[Operation]) -> list[Operation]:
    """Puts new shots, with their key frames, in a group. Gives the operation that creates it, if one must."""
    created = {each.node_id: each for each in operations if isinstance(each, Create)}
    for operation in operations:
        for link in (each for each in operation.fields.inputs or [] if each.role in FRAMES):
            # A clip and its key frame are one shot, whichever of them came first.
            clip, frame = (created.get(each) or db.get(Node, each) for each in (operation.node_id, link.node_id))
            if clip and frame and frame.kind == "image" and (number := _number(clip) or _number(frame)):
                for each in (clip, frame):
                    if isinstance(each, Create) and not each.fields.shot:
                        each.fields.shot = Shot(number=number)
    new = [each for each in created.values() if each.fields.shot]
    opens_a_script = any(shot.number == 1 and shot.lines for each in new if (shot := each.fields.shot))
    group = storyboard(db, task, own_only=opens_a_script) if new else None
    there = storyboards.members(db, group.id) if group else []
    clips = [_number(each) for each in new if each.kind == "video"]
    # Several clips that count from 1 again are another film.
    if 1 in clips and clips[1:] and any((node.kind, node.shot.number) == ("video", 1) for node in there):
        group, there = None, []
    _give_speech_its_words(new, there)
    # Those that were approved for later have their group.
    if not (new := [each for each in new if not each.fields.group_id]):
        return []
    group_id = group.id if group else digest(task.id, "shots")
    while group is None and db.get(Node, group_id) is not None:
        group_id = digest(group_id)
    for each in new:
        each.fields.group_id = group_id
    title = "分镜" if language_of("".join(each.fields.title or "" for each in new)) == "zh" else "Shots"
    return [] if group else [Create(op="create", node_id=group_id, kind="group", fields=Fields(title=title))]


def _number(node: Node | Create) -> int:
    shot = node.fields.shot if isinstance(node, Create) else node.shot
    return shot.number if shot else 0


def _give_speech_its_words(new: list[Create], there: list[Node]) -> None:
    shots = [*(node.shot for node in there), *(each.fields.shot for each in new if each.fields.shot)]
    said = {shot.number: shot.dialogue for shot in shots if shot.dialogue}
    for each in new:
        if each.kind == "audio" and (recipe := each.fields.recipe) and not recipe.prompt and each.fields.shot:
            recipe.prompt = each.fields.shot.dialogue or said.get(each.fields.shot.number)


def fill_cuts(db: Db, task: Task, operations: Sequence[Operation], later: Collection[str]) -> list[Operation]:
    """A new cut takes all the shots and their shape, unless it says otherwise. An old one gains the new shots."""
    created = [each for each in operations if isinstance(each, Create)]
    cuts = [(each, recipe) for each in created if (recipe := each.fields.recipe) and recipe.cut]
    new = [(each.node_id, each.kind, each.fields.recipe or Recipe()) for each in created if each.fields.shot]
    group = storyboard(db, task) if (cuts or new) and all(each.kind != "group" for each in created) else None
    found = [(node.id, node.kind, node.recipe) for node in storyboards.members(db, group.id)] if group else []
    for cut, recipe in cuts:
        ready = [each for each in found + new if cut.node_id in later or each[0] not in later]
        cut.fields.inputs = cut.fields.inputs or [Input(node_id=node_id) for node_id, _, _ in ready]
        recipe.ratio = recipe.ratio or next((own.ratio_for(kind) for _, kind, own in ready if kind != "audio"), None)
    if not (group and (old := storyboards.cut_of(db, group.id))):
        return []
    listed = next((each for each in operations if each.node_id == old.id), None)
    update = listed or Update(op="update", node_id=old.id, fields=Fields(), base={})
    if update.fields.inputs in (None, old.inputs) and not update.fields.deleted:
        update.fields.inputs = [*old.inputs, *(Input(node_id=each) for each, _, _ in new if each not in later)]
    return [] if listed else [update]


def storyboard(db: Db, task: Task, *, own_only: bool = False) -> Node | None:
    """The newest group of shots. With `own_only`, only if it was made during this task."""
    query = select(Node).where(Node.canvas_id == task.canvas_id, Node.kind == "group", ~Node.deleted)
    groups = db.all((query.where(Node.created_at >= task.created_at) if own_only else query).order_by(Node.number))
    return next((each for each in reversed(groups) if storyboards.members(db, each.id)), None)


def longest_clip(db: Db) -> int | None:
    lengths = (each.model.seconds for each in connections.connected(db, "video"))
    return max((each.choices[-1] for each in lengths if each), default=None)


def overlong(db: Db, task: Task, operations: Sequence[Operation]) -> Questions | None:
    """Until the user has said what they want, such a shot is neither refused nor quietly changed."""
    longest, settled = longest_clip(db), brief.current(db, task).get(LONG_SHOTS)
    shots = [(each.fields.shot, each.fields.recipe or Recipe()) for each in operations if each.fields.shot]
    if not shots or not longest or (settled and settled.certainty != "suggested"):
        return None
    written = (line for each in {shot.script for shot, _ in shots} for line in storyboards.script_lines(db, each))
    timed = {str(line): line.seconds or 0 for line in written}
    wanted = [
        (shot.number, max([own.duration or 0, *(timed.get(each, 0) for each in shot.lines)])) for shot, own in shots
    ]
    if not (over := {number: seconds for number, seconds in wanted if seconds > longest}):
        return None
    language = language_of("".join([*(each.fields.title or "" for each in operations), *shots[0][0].lines]))
    numbers, most = ", ".join(map(str, over)), max(over.values())
    words = [
        Words(en="Long shots", zh="超长镜头"),
        Words(
            en=f"Shot {numbers} runs up to {most:g} s, and the longest clip that can be made is {longest} s. "
            "Split or shorten?",
            zh=f"镜头 {numbers} 最长 {most:g} 秒，而视频模型一次最多生成 {longest} 秒。拆分还是缩短？",
        ),
        Words(en="Split", zh="拆分"),
        Words(en="Several clips, each starting on the last one's final frame", zh="分成几段，后一段接前一段的尾帧"),
        Words(en="Shorten", zh="缩短"),
        Words(en=f"One clip of {longest} s at most", zh=f"压缩成一段，不超过 {longest} 秒"),
    ]
    label, text, split, how, shorten, to = (each.say(language) for each in words)
    options = [Option(label=split, detail=how), Option(label=shorten, detail=to)]
    question = Question(key=LONG_SHOTS, label=label, text=text, type="single", options=options, fact=True)
    return Questions(questions=[question], pictures={}, instead=True)
