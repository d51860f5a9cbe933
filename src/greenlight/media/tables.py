"""The one form that a table has in a document's text: a row a line, its cells between bars, as in Markdown."""

import re
from collections.abc import Iterable

from greenlight.core.errors import TooLarge

MAX_CELLS = 1_000_000
MAX_CHARACTERS = 20_000_000
LINE_BREAK = " / "


def row(cells: Iterable[str]) -> str:
    flat = (LINE_BREAK.join(filter(None, map(str.strip, cell.splitlines()))) for cell in cells)
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in flat) + " |"


def cells(line: str) -> list[str] | None:
    """None if the line is not a row."""
    if len(line := line.strip()) < 2 or line[0] != "|" or line[-1] != "|":
        return None
    return [cell.strip().replace(r"\|", "|") for cell in re.split(r"(?<!\\)\|", line[1:-1])]


def trimmed(cells: list[str]) -> list[str]:
    while cells and not cells[-1].strip():
        cells.pop()
    return cells


def sheet(rows: Iterable[list[str]]) -> str:
    """Empty rows are left out, and a short row is not padded."""
    written, count, length = [], 0, 0
    for cells in rows:
        count, length = count + len(cells), length + sum(map(len, cells))
        check_size(count, length)
        if trimmed(cells):
            written.append(row(cells))
    return "\n".join(written)


def check_size(cells: int, characters: int = 0) -> None:
    if cells > MAX_CELLS or characters > MAX_CHARACTERS:
        raise TooLarge(
            f"This table has more than {MAX_CELLS:,} cells or {MAX_CHARACTERS:,} characters. Keep the rows you need.",
            f"这个表格超过 {MAX_CELLS // 10_000} 万个单元格或 {MAX_CHARACTERS // 10_000} 万字。请只保留需要的行。",
        )
