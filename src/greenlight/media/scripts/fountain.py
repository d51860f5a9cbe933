"""Fountain, read by screenplain. Notes and struck-out passages, which it drops, are kept as lines that need no shot."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import Any

from screenplain import types
from screenplain.parsers import fountain

from greenlight.media import tables
from greenlight.media.scripts import marks
from greenlight.media.scripts.line import Line, cued, joined, label_of

_TITLE_PAGE = re.compile(r"\s*(title|credit|authors?|source|draft date|contact):", re.IGNORECASE)
_BONEYARD = re.compile(r"/\*(?:(?!/\*).)*?\*/", re.DOTALL)
_FORCED = re.compile(r"[.@!>=]\s?[^.\s\[]|.*\[\[")
# The time that screenplain takes grows with the square of a paragraph, and it keeps these characters for itself.
_LONGEST_PARAGRAPH = 4000
_UNSAFE = re.compile(r"[*_]{7}|[\0\ue700-\ue706]")


def is_fountain(text: str) -> bool:
    """Whether more of it is written as Fountain than in any other way."""
    if _UNSAFE.search(text) or any(len(each) > _LONGEST_PARAGRAPH for each in re.split(r"\n ?\n", text)):
        return False
    titled = bool(_TITLE_PAGE.match(text))
    body = _BONEYARD.sub("", text.lstrip().partition("\n\n")[2] if titled else text)
    rows = ["", *(" ".join(row.split()) for row in body.split("\n")), ""]
    votes = int(titled)
    for (before, row), after in zip(pairwise(rows), rows[2:], strict=False):
        printed = marks.PAGE.match(row) or marks.NUMBERED_SLUG.match(row) or marks.CREDIT.match(row)
        if tables.cells(row) or (printed and not titled):
            return False
        if marks.SLUG.match(row):
            votes += -1 if before or after else 1
        elif marks.is_cue(row) and after:
            votes += -2 if before else 1
        elif _FORCED.match(row):
            votes += 1
        elif marks.ACTION.match(row) or label_of(row) or (marks.HEADING.match(row) and row[0] != "#"):
            votes -= not marks.NO_SHOT.match(row)
    return votes > 0


def read(text: str) -> Iterator[Line]:
    struck = iter(_BONEYARD.findall(text))
    rows = _BONEYARD.sub("\0", text.strip("\n")).split("\n")
    for index, (blank, group) in enumerate(groupby(rows, lambda row: row.replace("\0", "") in ("", " "))):
        marked = "\n".join(group)
        paragraph = re.sub(r"[^\S\n]{3,}", "  ", marked.replace("\0", ""))
        if (index == 0 and _TITLE_PAGE.match(paragraph)) or paragraph.startswith("="):
            yield Line(0, "other", paragraph.strip())
        elif not blank:
            for element in fountain.parse_body(paragraph.split("\n")):
                yield from _lines(element)
            yield from (Line(0, "other", note) for note in fountain.note_re.findall(paragraph))
        yield from (Line(0, "other", next(struck)) for _ in range(marked.count("\0")))


def _lines(element: Any) -> Iterator[Line]:
    match element:
        case types.Slug():
            yield Line(0, "heading", f"{element.scene_number or ''} {element.line}".strip())
        case types.Section():
            yield Line(0, "heading", str(element.text))
            if element.synopsis:
                yield Line(0, "other", element.synopsis)
        case types.Dialog():
            words = joined(_plain([line for _, line in element.blocks]))
            yield cued(str(element.character).rstrip("^ "), words)
        case types.Transition():
            yield Line(0, "other", str(element.line))
        case types.Action() if text := "\n".join(_plain(element.lines)):
            yield Line(0, "other" if marks.NO_SHOT.match(text) else "action", text)


def _plain(lines: list[Any]) -> list[str]:
    """Without emphasis, or the tilde that marks a lyric."""
    return [text for line in lines if (text := str(line).strip().removeprefix("~"))]
