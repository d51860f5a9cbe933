"""The one form that a table has in a document's text: a row a line, its cells between bars, as in Markdown."""

import re
from collections.abc import Iterable

LINE_BREAK = " / "


def row(cells: Iterable[str]) -> str:
    flat = (LINE_BREAK.join(filter(None, map(str.strip, cell.splitlines()))) for cell in cells)
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in flat) + " |"


def cells(line: str) -> list[str] | None:
    """None if the line is not a row."""
    if len(line := line.strip()) < 2 or line[0] != "|" or line[-1] != "|":
        return None
    return [cell.strip().replace(r"\|", "|") for cell in re.split(r"(?<!\\)\|", line[1:-1])]
