"""The text of a Word file. Pictures are not unpacked, so they cost nothing and their links cannot break it."""

import re
from collections.abc import Iterator
from io import BytesIO
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from greenlight.core.errors import Problem
from greenlight.media import office, tables
from greenlight.media.word_lists import Lists

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"

_NUMBERING, _STYLES = "word/numbering.xml", "word/styles.xml"
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Tab stops, tracked removals, the second copy of a text box, and pinyin above characters.
_SKIPPED = {"pPr", "del", "moveFrom", "Fallback", "rt"}


def read(data: bytes) -> str | None:
    # Searched in the bytes, since an archive that is cut short has lost its list of files. Word online adds the digit.
    if not data.startswith(office.ARCHIVE) or not re.search(rb"word/(_rels/)?document\d?\.xml", data):
        return None
    try:
        with ZipFile(BytesIO(data)) as archive:
            body = next((n for n in archive.namelist() if re.fullmatch(r"word/document\d?\.xml", n)), None)
            if body is None:
                return None
            names = [name for name in (body, _NUMBERING, _STYLES) if name in archive.namelist()]
            parts = dict(zip(names, map(fromstring, office.unpack(archive, names)), strict=True))
        lists = Lists(parts.get(_NUMBERING, Element("")), parts.get(_STYLES, Element("")))
        return _text(parts[body], lists).strip()
    except office.DAMAGE as error:
        raise Problem(
            "This Word file is damaged or cut short. Open it in Word or WPS and save it again.",
            "这个 Word 文件已损坏或不完整。请用 Word 或 WPS 打开后重新保存。",
        ) from error


def _text(element: Element, lists: Lists) -> str:
    name = element.tag.rpartition("}")[2]
    if name in _SKIPPED or (name == "r" and _is_hidden(element)):
        return ""
    if name == "t":
        return element.text or ""
    if name == "tr":
        cells = [text for cell in _cells(element) for text in _columns(cell, lists)]
        return f"{tables.row(cells)}\n" if cells else ""
    label = lists.label(element) if name == "p" else ""
    inner = label + "".join(_text(child, lists) for child in element)
    match name:
        case "p" | "tbl":
            return f"{inner}\n"
        case "txbxContent":
            return f"\n{inner}"
    return _CHARACTERS.get(name, inner)


def _is_hidden(run: Element) -> bool:
    mark = run.find("{*}rPr/{*}vanish")
    return mark is not None and not {"0", "false", "off"} & {*mark.attrib.values()}


def _cells(element: Element) -> Iterator[Element]:
    """A form's controls may wrap a row's cells."""
    for child in element:
        yield from [child] if child.tag.endswith("}tc") else _cells(child)


def _columns(cell: Element, lists: Lists) -> list[str]:
    """A cell that spans columns is padded, so that the next stays under its heading."""
    span = cell.find("{*}tcPr/{*}gridSpan")
    count = 1 if span is None else min(int(next(iter(span.attrib.values()), 1)), 63)  # Word's own limit.
    return [_text(cell, lists), *[""] * (count - 1)]
