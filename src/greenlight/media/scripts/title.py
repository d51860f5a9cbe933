"""Whether a script opens with its title, which needs no shot. Where nothing sets it apart, it is not taken for one."""

import re

from greenlight.media.scripts import marks
from greenlight.media.scripts.line import Line, label_of

_NAMES_ITSELF = re.compile(r"【[^【】]+】$|.*(?:[剧劇脚腳]本|\b(?:script|screenplay|storyboard)\b)", re.IGNORECASE)
_FULL_STOP = re.compile(r"[.。…][\"”’」)）]?$")


def marked(found: list[Line], text: str) -> list[Line]:
    row, _, rest = text.lstrip().partition("\n")
    row = marks.tidy(row)
    if found and _could_be(row, found[0]) and _is_set_apart(row, rest, found):
        return [Line(0, "other", row), *found[1:]]
    return found


def _could_be(row: str, first: Line) -> bool:
    if first.is_row or not row.endswith(first.text) or len(row) > marks.LONGEST_TITLE:
        return False
    if first.kind == "dialogue":  # As in "Autumn: a short film".
        return not marks.ends_sentence(row)
    is_shot = marks.ACTION.match(row) or label_of(row) or re.match(r"[(（*•-]|\d+\W", row)
    return first.kind == "action" and not is_shot and not _FULL_STOP.search(row)


def _is_set_apart(row: str, rest: str, found: list[Line]) -> bool:
    first, *others = (line for line in found if line.kind != "other")
    speakers = {line.speaker for line in others} - {""}
    if first.speaker in speakers or not others:
        return False
    if _NAMES_ITSELF.match(row) or others[0].kind == "heading":
        return True
    if first.speaker or marks.ends_sentence(row) or any(name.casefold() in row.casefold() for name in speakers):
        return False
    actions = [line.text for line in others if line.kind == "action"]
    unlike_actions = actions and all(marks.ends_sentence(each) or marks.ACTION.match(each) for each in actions)
    has_the_only_gap = not rest.partition("\n")[0].strip() and len(others) > 1 and "\n\n" not in rest.strip()
    return bool(unlike_actions or has_the_only_gap or (" " in row and row.istitle() and row.isascii()))
