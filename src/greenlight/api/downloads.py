"""Answers that a browser saves as a file."""

import csv
import io
from decimal import Decimal
from urllib.parse import quote

from fastapi import Response

from greenlight.core.money import MICROS, Money


def saved_as(name: str) -> dict[str, str]:
    return {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}


def csv_file(name: str, rows: list[list[str]]) -> Response:
    csv.writer(file := io.StringIO()).writerows(rows)
    # Excel reads UTF-8 only behind a byte order mark.
    return Response(file.getvalue().encode("utf-8-sig"), media_type="text/csv", headers=saved_as(name))


def number_cell(amount: Money) -> str:
    return f"{Decimal(amount.micros) / MICROS:f}"


def text_cell(text: str) -> str:
    """A spreadsheet runs what begins with a sign, and turns "1-2" into a date."""
    return f"'{text}" if text and not text[0].isalpha() else text
