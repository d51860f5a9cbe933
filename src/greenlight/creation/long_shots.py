"""The question that a shot beyond every model's limit brings."""

from collections.abc import Sequence

from greenlight.canvas import storyboards
from greenlight.canvas.operations import Operation
from greenlight.canvas.recipes import Recipe, Shot
from greenlight.core.transaction import Db
from greenlight.core.wording import Language, Words, language_of
from greenlight.creation import brief
from greenlight.creation.conversations import Task
from greenlight.creation.questions import Option, Question, Questions
from greenlight.generation import connections

LONG_SHOTS = "long_shots"


def longest_clip(db: Db) -> int | None:
    lengths = (each.model.seconds for each in connections.connected(db, "video"))
    return max((each.choices[-1] for each in lengths if each), default=None)


def overlong(db: Db, task: Task, operations: Sequence[Operation]) -> Questions | None:
    """Until the user has said what they want, such a shot is neither refused nor quietly changed."""
    longest, settled = longest_clip(db), brief.current(db, task).get(LONG_SHOTS)
    shots = [(each.fields.shot, each.fields.recipe or Recipe()) for each in operations if each.fields.shot]
    if not shots or not longest or (settled and settled.certainty != "suggested"):
        return None
    over = {number: seconds for number, seconds in _lengths(db, shots) if seconds > longest}
    if not over:
        return None
    first_shot, _ = shots[0]
    language = language_of("".join([*(each.fields.title or "" for each in operations), *first_shot.lines]))
    return Questions(questions=[_split_or_shorten(over, longest, language)], pictures={}, instead=True)


def _lengths(db: Db, shots: list[tuple[Shot, Recipe]]) -> list[tuple[int, float]]:
    """Each shot's number, with the longest time that its recipe or a line of its script asks for."""
    script_ids = {shot.script for shot, _ in shots}
    timed = {str(line): line.seconds or 0 for each in script_ids for line in storyboards.script_lines(db, each)}
    return [
        (shot.number, max([recipe.duration or 0, *(timed.get(line, 0) for line in shot.lines)]))
        for shot, recipe in shots
    ]


def _split_or_shorten(over: dict[int, float], longest: int, language: Language) -> Question:
    def say(en: str, zh: str) -> str:
        return Words(en=en, zh=zh).say(language)

    numbers, most = ", ".join(map(str, over)), max(over.values())
    text = say(
        f"Shot {numbers} runs up to {most:g} s, and the longest clip that can be made is {longest} s. "
        "Split or shorten?",
        f"镜头 {numbers} 最长 {most:g} 秒，而视频模型一次最多生成 {longest} 秒。拆分还是缩短？",
    )
    split = Option(
        label=say("Split", "拆分"),
        detail=say("Several clips, each starting on the last one's final frame", "分成几段，后一段接前一段的尾帧"),
    )
    shorten = Option(
        label=say("Shorten", "缩短"),
        detail=say(f"One clip of {longest} s at most", f"压缩成一段，不超过 {longest} 秒"),
    )
    label = say("Long shots", "超长镜头")
    return Question(key=LONG_SHOTS, label=label, text=text, type="single", options=[split, shorten], fact=True)
