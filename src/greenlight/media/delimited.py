"""CSV and its kin. Only what is plainly a table is taken for one: left as it is, a table is still readable."""

import csv
import re
from collections.abc import Iterator
from io import StringIO
from itertools import islice
from statistics import median_high

from greenlight.media import tables

MEDIA_TYPE = "text/csv"

_DELIMITERS = "\t;,|"
_ROWS_ABOVE_HEADER = 10
_SAMPLE_ROWS = 200
# A sentence, a labelled line, or the tail of a number such as 1,299.
_NO_HEADING = re.compile(r"[。：]|: |^\d|.{6}[.!]$|.{60}")


def read(text: str) -> str | None:
    text = re.sub(r"\Asep=.\n", "", text)  # A hint that Excel reads and does not show.
    if re.search(r"^ *\|.*\| *$", text, re.MULTILINE):
        return None
    try:
        found = [(*header, each) for each in _DELIMITERS if (header := _header(text, each))]
        if not found:
            return None
        _, start, delimiter = max(found, key=lambda each: each[0])
        rows = enumerate(_rows(text, delimiter))
        return tables.sheet(row if at >= start else [delimiter.join(row)] for at, row in rows)
    except csv.Error:
        return None


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    rows = csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    return filter(None, map(tables.trimmed, rows))


def _header(text: str, delimiter: str) -> tuple[int, int] | None:
    """Its width and its place, if the rows below it fit it."""
    try:
        rows = list(islice(_rows(text, delimiter), _SAMPLE_ROWS))
    except csv.Error:
        return None
    widths = [0 if any(map(_NO_HEADING.search, row)) else sum(map(bool, row)) for row in rows[:-1][:_ROWS_ABOVE_HEADER]]
    if max(widths, default=0) < 2:
        return None
    start = next(at for at, width in enumerate(widths) if width > max(widths) * 0.7 and width > 1)
    width, below = len(rows[start]), rows[start + 1 :]
    # Prose has commas too, and a space after each.
    if delimiter in ",;" and text.count(f"{delimiter} ") == text.count(delimiter):
        lengths = [len(row) for row in below]
        return (width, start) if 2 < width == median_high(lengths) == max(lengths) else None
    fitting = sum(1 < len(row) <= width for row in below)
    return (width, start) if fitting > len(below) / 2 and fitting >= start / 2 else None
