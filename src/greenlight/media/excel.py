"""The sheets of an Excel file, with each value as its sheet shows it."""

import warnings
from collections.abc import Iterator
from decimal import Decimal
from io import BytesIO
from itertools import repeat
from typing import Any
from zipfile import ZipFile

from greenlight.core.errors import Problem
from greenlight.media import office, tables

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

# Built-in formats that follow the reader's region, of which 27 to 36 and 50 to 58 are East Asian and unknown to
# openpyxl. They are written so that day and month cannot be confused.
_REGIONAL_FORMATS = {
    **dict.fromkeys([14, *range(27, 32), 36, *range(50, 55), 57, 58], "yyyy-mm-dd"),
    **dict.fromkeys([32, 34, 55], "h:mm"),
    **dict.fromkeys([33, 35, 56], "h:mm:ss"),
    22: "yyyy-mm-dd h:mm",
}

# It warns of each feature that it would drop if the file were saved.
warnings.filterwarnings("ignore", module="openpyxl")


def read(data: bytes) -> str | None:
    if not data.startswith(office.ARCHIVE) or not (b"xl/workbook.xml" in data or b"xl/worksheets/" in data):
        return None
    from openpyxl import load_workbook

    try:
        with ZipFile(BytesIO(data)) as archive:
            names = [name for name in dict.fromkeys(archive.namelist()) if name.endswith((".xml", ".rels"))]
            parts = office.unpack(archive, names)
        # openpyxl gets only what was read within the limit: it would unpack a part of any size.
        with ZipFile(checked := BytesIO(), "w") as archive:
            for name, part in zip(names, parts, strict=True):
                archive.writestr(name, part)
        tables.check_size(sum(part.count(b"</c>") for part in parts))
        book = load_workbook(checked, read_only=True, data_only=True, keep_links=False)
        has_formulas = any(b"f>" in part for part in parts)
        formulas = (
            load_workbook(BytesIO(checked.getvalue()), read_only=True, keep_links=False) if has_formulas else None
        )
        return tables.sheet(_rows(book, formulas))
    except (*office.DAMAGE, AttributeError, ArithmeticError) as error:
        raise Problem(
            "This Excel file is damaged or cut short. Open it in Excel or WPS and save it again as .xlsx.",
            "这个 Excel 文件已损坏或不完整。请用 Excel 或 WPS 打开后重新保存为 .xlsx。",
        ) from error


def _rows(book: Any, formulas: Any) -> Iterator[list[str]]:
    sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    for sheet in sheets:
        title = [[f"# {sheet.title}"]] if len(sheets) > 1 else []
        sources = _cells(formulas[sheet.title]) if formulas else repeat(())
        for cells, written in zip(_cells(sheet), sources, strict=False):
            row = [_shown(cell, source, book.epoch.year) for cell, source in zip(cells, written or cells, strict=True)]
            if title and any(row):
                yield title.pop()
            yield row


def _cells(sheet: Any) -> Any:
    sheet.reset_dimensions()  # Many programs state them wrongly, and what lay outside would be lost.
    return sheet.iter_rows()


def _shown(cell: Any, source: Any, epoch_year: int) -> str:
    from openpyxl.utils.escape import unescape
    from xlfmt import format_value

    if (value := cell.value) is None:
        # A formula that a program wrote has no result until a spreadsheet has opened it.
        return str(getattr(source.value, "text", source.value) or "") if cell.data_type == "n" else ""
    if isinstance(value, str):
        return str(unescape(value))
    code = _REGIONAL_FORMATS.get(cell.style_array.numFmtId, cell.number_format)
    if code in ("General", "@") and type(value) in (int, float):
        # The sheet would shorten a barcode to 6.90123E+12.
        return f"{Decimal(value if isinstance(value, int) else f'{value:.15g}'):f}"
    return str(format_value(value, code, date1904=epoch_year == 1904))
