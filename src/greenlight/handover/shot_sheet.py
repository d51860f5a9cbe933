"""A group's shots as an Excel sheet. Unlike a CSV file, it says which cells are text, and in what encoding."""

import re
from io import BytesIO

from greenlight.canvas.recipes import fill
from greenlight.canvas.storyboards import Row
from greenlight.core.wording import Language, Words

TITLE = Words(en="Shot table", zh="分镜表")
TOTAL = Words(en="Total", zh="合计")
OUTDATED = Words(en="[Out of date: the dialogue or cast has changed since]", zh="【已过时：台词或角色此后有改动】")
# With their widths.
COLUMNS = {
    Words(en="Shot", zh="镜号"): 7,
    Words(en="Title", zh="标题"): 22,
    Words(en="Seconds", zh="时长（秒）"): 11,
    Words(en="Script", zh="剧本原文"): 44,
    Words(en="Dialogue", zh="台词"): 36,
    Words(en="Characters", zh="角色"): 18,
    Words(en="Prompt", zh="画面提示词"): 50,
    Words(en="Files", zh="文件"): 30,
}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def xlsx(shots: list[tuple[Row, list[str]]], language: Language) -> bytes:
    """Each shot comes with the names of its files."""
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font

    table: list[list[str | float]] = [
        [heading.say(language) for heading in COLUMNS],
        *(_cells(row, files, language) for row, files in shots),
        [TOTAL.say(language), "", round(sum(row.seconds for row, _ in shots), 2)],
    ]
    book, wrapped = Workbook(), Alignment(wrap_text=True, vertical="top")
    sheet = book.active
    sheet.title, sheet.freeze_panes = TITLE.say(language), "A2"
    for number, values in enumerate(table, 1):
        for column, value in enumerate(values, 1):
            cell = sheet.cell(number, column, _NOT_IN_XML.sub("", value) if isinstance(value, str) else value)
            cell.alignment = wrapped
            if isinstance(value, str):
                # openpyxl takes "=…" for a formula, and so would Excel once the cell is edited.
                cell.data_type, cell.quotePrefix = "s", True
    for cell, width in zip(sheet[1], COLUMNS.values(), strict=True):
        cell.font, sheet.column_dimensions[cell.column_letter].width = Font(bold=True), width
    book.save(file := BytesIO())
    return file.getvalue()


def _cells(row: Row, files: list[str], language: Language) -> list[str | float]:
    shown = [node for node in row.nodes if node.kind != "audio"]
    return [
        row.number,
        row.lead.name,
        round(row.seconds, 2),
        "\n".join([OUTDATED.say(language), *row.script] if row.outgrows_script else row.script),
        row.dialogue,
        ", ".join(each.name for each in row.subjects),
        next((fill(node.prompt, node.facts) for node in shown if node.prompt), ""),
        "\n".join(files),
    ]
