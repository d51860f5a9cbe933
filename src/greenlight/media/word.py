"""The text of a Word file. Only its body is unpacked, so pictures cost nothing and their links cannot break it."""

import re
import zlib
from collections.abc import Iterator
from io import BytesIO
from xml.etree.ElementTree import Element, ParseError, fromstring
from zipfile import BadZipFile, ZipFile

from greenlight.core.errors import Problem, TooLarge
from greenlight.media import tables

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
MAX_BODY_MB = 100  # Markup included: thousands of pages.

# The container of Office before 2007, and of any Office file with a password. Its streams are named in UTF-16.
_COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Tab stops, tracked removals, the second copy of a text box, and pinyin above characters.
_SKIPPED = {"pPr", "del", "moveFrom", "Fallback", "rt"}
_DAMAGE = (BadZipFile, zlib.error, ParseError, EOFError, OSError, LookupError, RuntimeError, ValueError)


def read(data: bytes) -> str | None:
    compound = data.startswith(_COMPOUND)
    if compound and "EncryptedPackage".encode("utf-16-le") in data:
        raise Problem(
            "This Office file is locked with a password. Save a copy without it, and add that.",
            "这个 Office 文件有密码保护。请另存一份不带密码的再添加。",
        )
    if data.startswith(rb"{\rtf") or (compound and "WordDocument".encode("utf-16-le") in data):
        raise Problem(
            "This document is in an old format (.doc or .rtf). Save it as .docx or PDF, and add that.",
            "这个文档是旧格式（.doc 或 .rtf）。请另存为 .docx 或 PDF 再添加。",
        )
    # Searched in the bytes, since an archive that is cut short has lost its list of files. Word online adds the digit.
    if not data.startswith(b"PK\x03\x04") or not re.search(rb"word/(_rels/)?document\d?\.xml", data):
        return None
    try:
        with ZipFile(BytesIO(data)) as archive:
            body = next((n for n in archive.namelist() if re.fullmatch(r"word/document\d?\.xml", n)), None)
            if body is None:
                return None
            if (size := archive.getinfo(body).file_size) > MAX_BODY_MB * 2**20:
                raise TooLarge(
                    f"The text of this Word file unpacks to more than {MAX_BODY_MB} MB. Split it into parts.",
                    f"这个 Word 文件的正文解压后超过 {MAX_BODY_MB} MB。请拆分后重试。",
                )
            with archive.open(body) as xml:  # Without a size, all is inflated at once, whatever the archive declared.
                return _text(fromstring(xml.read(size))).strip()
    except _DAMAGE as error:
        raise Problem(
            "This Word file is damaged or cut short. Open it in Word or WPS and save it again.",
            "这个 Word 文件已损坏或不完整。请用 Word 或 WPS 打开后重新保存。",
        ) from error


def _text(element: Element) -> str:
    name = element.tag.rpartition("}")[2]
    if name in _SKIPPED:
        return ""
    if name == "t":
        return element.text or ""
    if name == "tr":
        cells = [text for cell in _cells(element) for text in _columns(cell)]
        return f"{tables.row(cells)}\n" if cells else ""
    inner = "".join(map(_text, element))
    match name:
        case "p" | "tbl":
            return f"{inner}\n"
        case "txbxContent":
            return f"\n{inner}"
    return _CHARACTERS.get(name, inner)


def _cells(element: Element) -> Iterator[Element]:
    """A form's controls may wrap a row's cells."""
    for child in element:
        yield from [child] if child.tag.endswith("}tc") else _cells(child)


def _columns(cell: Element) -> list[str]:
    """A cell that spans columns is padded, so that the next stays under its heading."""
    span = cell.find("{*}tcPr/{*}gridSpan")
    count = 1 if span is None else min(int(next(iter(span.attrib.values()), 1)), 63)  # Word's own limit.
    return [_text(cell), *[""] * (count - 1)]
